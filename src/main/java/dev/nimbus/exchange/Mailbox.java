package dev.nimbus.exchange;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** How one block hears from earlier blocks and speaks to later ones. */
public interface Mailbox {
  /** The address of a letter that any later block may read. */
  long EVERYONE = -1;

  /** The letter that an earlier block left for this one. */
  LongBuffer receive(long from);

  /** The letter that an earlier block left for everyone. */
  LongBuffer published(long from);

  /** A one-heap sequence that was finished before any block began. */
  Tape tape(String name);

  void send(long to, LongArrayList words);
}
