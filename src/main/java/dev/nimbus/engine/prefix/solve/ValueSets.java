package dev.nimbus.engine.prefix.solve;

import dev.nimbus.core.Measure;
import dev.nimbus.core.ValueArray;
import dev.nimbus.core.simd.Loops;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.engine.prefix.walk.StretchFold;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * A slot is a bitset of the entries of a position's options. Its Grundy value is the first zero.
 * Its remoteness follows from the same set of theirs, since the parity of one tells who wins.
 */
public final class ValueSets implements StretchFold {
  private static final long EVEN = 0x5555555555555555L;

  /** Most entries are below this, and vector instructions add those. */
  private static final int SMALL = 2 * Long.SIZE;

  private final Loops loops = Loops.current();
  private final Entries entries;
  private final boolean ofRemoteness;
  private final boolean misere;

  /** The first and the second word of each set. */
  private final long[] low;

  private final long[] high;

  /** Its other words, set after set. They are as few as the entries so far allow. */
  private long[] more = {};

  private int width;

  /** One more slot, for the options that last along a row. */
  private final int lasting;

  public ValueSets(Entries entries, Measure measure, boolean misere, int slots) {
    this.entries = entries;
    this.misere = misere;
    ofRemoteness = measure == Measure.REMOTENESS;
    lasting = slots;
    low = new long[slots + 1 + loops.lanes()];
    high = new long[low.length];
  }

  @Override
  public void run(Runnable walk) {
    while (true) {
      width = Math.max(0, (int) (entries.greatest().get() >>> 6) - 1);
      more = LongArrays.ensureCapacity(more, Math.multiplyExact(low.length, width), 0);
      try {
        walk.run();
        return;
      } catch (ValueArray.Overflow tooNarrow) {
        // The sets are wider the next time.
      }
    }
  }

  @Override
  public void clear(int slot, int count) {
    for (int at = slot; at < slot + count; at++) {
      low[at] = 0;
      high[at] = 0;
    }
    if (width > 0) {
      Arrays.fill(more, slot * width, (slot + count) * width, 0);
    }
  }

  @Override
  public void add(int slot, int count, long base, long[] terms, int from, int to) {
    boolean isDone =
        entries.mask() == 0xff
            && loops.addBytesToSets(entries.words(), base, terms, from, to, low, high, slot, count);
    for (int term = isDone ? to : from; term < to; term++) {
      addToEach(slot, count, base + terms[term]);
    }
  }

  private void addToEach(int slot, int count, long index) {
    for (int i = 0; i < count; i++) {
      int entry = entries.get(index + i);
      if (entry < SMALL) {
        (entry < Long.SIZE ? low : high)[slot + i] |= 1L << entry;
      } else {
        addLarge(slot + i, entry);
      }
    }
  }

  @Override
  public void merge(int slot, int count, int source) {
    if (count == 1) {
      low[slot] |= low[source];
      high[slot] |= high[source];
    } else {
      loops.or(low, slot, count, source);
      loops.or(high, slot, count, source);
    }
    if (width > 0) {
      loops.or(more, slot * width, count * width, source * width);
    }
  }

  @Override
  public void conclude(int slot, int count, long index, long[] options, int known, int ways) {
    long lastingLow = 0;
    long lastingHigh = 0;
    if (width > 0) {
      clear(lasting, 1);
    }
    for (int i = 0, next = 0; i < count; i++) {
      for (int end = known + i * ways; next < end; next++) {
        int entry = entries.get(options[next]);
        if (entry < SMALL) {
          lastingLow |= Loops.lowSet(entry);
          lastingHigh |= Loops.highSet(entry);
        } else {
          addLarge(lasting, entry);
        }
      }
      low[slot + i] |= lastingLow;
      high[slot + i] |= lastingHigh;
      if (width > 0) {
        loops.or(more, (slot + i) * width, width, lasting * width);
      }
      store(index + i, ofRemoteness ? remoteness(slot + i) : value(slot + i));
    }
  }

  private void store(long index, int entry) {
    if (entry >= SMALL + width * Long.SIZE) {
      entries.greatest().accumulateAndGet(entry, Math::max);
      throw new ValueArray.Overflow();
    }
    entries.set(index, entry);
  }

  private void addLarge(int slot, int entry) {
    more[slot * width + ((entry - SMALL) >>> 6)] |= 1L << entry;
  }

  private long word(int slot, int word) {
    return word == 0 ? low[slot] : word == 1 ? high[slot] : more[slot * width + word - 2];
  }

  private int value(int slot) {
    int mex = Long.numberOfTrailingZeros(~low[slot]);
    mex += Long.numberOfTrailingZeros(~high[slot]) & -(mex >>> 6);
    for (int word = 0; word < width && mex == SMALL + word * Long.SIZE; word++) {
      mex += Long.numberOfTrailingZeros(~more[slot * width + word]);
    }
    return misere && mex == 0 && greatest(slot) < 0 ? 1 : mex;
  }

  private int remoteness(int slot) {
    for (int word = 0; word < width + 2; word++) {
      long losses = word(slot, word) & (misere ? ~EVEN : EVEN);
      if (losses != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(losses) + 1;
      }
    }
    return greatest(slot) + 1;
  }

  /** It is -1 for an empty set. */
  private int greatest(int slot) {
    int word = width + 1;
    while (word > 0 && word(slot, word) == 0) {
      word--;
    }
    return word * Long.SIZE + 63 - Long.numberOfLeadingZeros(word(slot, word));
  }
}
