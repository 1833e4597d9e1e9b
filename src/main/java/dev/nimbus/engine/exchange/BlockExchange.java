package dev.nimbus.engine.exchange;

import dev.nimbus.core.space.Partition;
import dev.nimbus.core.storage.WordStore;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * How one block hears from earlier blocks and speaks to later ones. A message is the same whoever
 * writes it, and lies in the directory of its sender's wave.
 */
public final class BlockExchange {
  /** The address of a message that any later block may read. */
  public static final long EVERYONE = -1;

  private final WordStore store;
  private final Partition partition;
  private final long block;
  private final List<String> sent = new ArrayList<>();

  public BlockExchange(WordStore store, Partition partition, long block) {
    this.store = store;
    this.partition = partition;
    this.block = block;
  }

  private String name(long from, long to) {
    return partition.waveOf(from) + "/" + from + (to == EVERYONE ? "" : "-" + to);
  }

  /** The message that an earlier block left for this one. */
  public LongBuffer receive(long from) {
    return store.get(name(from, block));
  }

  /** The message that an earlier block left for everyone. */
  public LongBuffer published(long from) {
    return store.get(name(from, EVERYONE));
  }

  public void send(long to, LongArrayList words) {
    store.put(name(block, to), words, false);
    sent.add(name(block, to));
  }

  public List<String> sent() {
    return sent;
  }

  /** It also holds whatever the job computed before its first block. */
  public WordStore store() {
    return store;
  }
}
