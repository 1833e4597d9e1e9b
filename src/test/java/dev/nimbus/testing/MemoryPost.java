package dev.nimbus.testing;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Search;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Series;
import dev.nimbus.space.Partition;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Letters between blocks, kept in memory, and only as long as the plan says that they matter. */
public final class MemoryPost {
  private final Map<List<Long>, long[]> letters = new HashMap<>();

  private final Map<String, Tape> tapes = new HashMap<>();

  private MemoryPost(Plan plan) {
    for (Series series :
        plan.method() == Method.SEQUENCE ? plan.problem().series() : List.<Series>of()) {
      Search search = Sequences.search(series);
      search.complete(plan.problem().largestHeap());
      tapes.put(series.label(), search.tape());
    }
  }

  /** What is done for a block. */
  public interface Work {
    void run(long block, Mailbox mailbox) throws IOException;
  }

  /** Runs the blocks wave by wave, with no Spark. */
  public static void forEachBlock(Plan plan, Partition partition, Work work) throws IOException {
    MemoryPost post = new MemoryPost(plan);

    long reach = plan.reach();
    for (int wave = 0; wave < partition.waves(); wave++) {
      for (long block : partition.wave(wave)) {
        work.run(block, post.mailbox(block));
      }
      long spent = wave - reach;
      post.letters.keySet().removeIf(address -> partition.waveOf(address.get(0)) <= spent);
    }
  }

  private Mailbox mailbox(long block) {
    return new Mailbox() {
      @Override
      public LongBuffer receive(long from) {
        return LongBuffer.wrap(letters.get(List.of(from, block)));
      }

      @Override
      public LongBuffer published(long from) {
        return LongBuffer.wrap(letters.get(List.of(from, EVERYONE)));
      }

      @Override
      public Tape tape(String name) {
        return tapes.get(name);
      }

      @Override
      public void send(long to, LongArrayList words) {
        letters.put(List.of(block, to), words.toLongArray());
      }
    };
  }
}
