package dev.nimbus.engine.recurrence.check;

import dev.nimbus.engine.recurrence.tile.LineState;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/**
 * A line that remembers the last position that it passed, which must be exactly one step back. So
 * the check takes on trust neither the numbering of lines nor their delivery between tiles.
 */
abstract class CheckedLine implements LineState {
  static final long NOWHERE = Long.MIN_VALUE;

  private long latest = NOWHERE;

  /** Both are places in the sweep's box. */
  final void pass(long before, long here) {
    if (latest != before) {
      throw new IllegalStateException("a line lost its way at position number " + here);
    }
    latest = here;
  }

  /** Each count comes before its key, so a zero can end the list. */
  static void writeCounts(Int2IntMap counts, LongArrayList message) {
    for (Int2IntMap.Entry entry : counts.int2IntEntrySet()) {
      message.add(entry.getIntValue());
      message.add(entry.getIntKey());
    }
    message.add(0);
  }

  static void readCounts(LongBuffer message, Int2IntMap counts) {
    for (long count = message.get(); count > 0; count = message.get()) {
      counts.put((int) message.get(), (int) count);
    }
  }

  @Override
  public void write(LongArrayList message) {
    message.add(latest);
  }

  @Override
  public void read(LongBuffer message) {
    latest = message.get();
  }
}
