package dev.nimbus.engine.recurrence.solve;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set that also loses values, and so counts those that it has more than once. */
public final class ValueWindow extends ValueSet {
  private static final int CHUNK_BITS = 8;
  private static final int CHUNK = 1 << CHUNK_BITS;

  /** For each value, how many more times than once; in chunks, made as they are needed. */
  private int[] @Nullable [] repeats = {};

  /** The groups of words that are full. Without it, the mark would climb slowly after each loss. */
  private final ValueSet fullGroups = new ValueSet();

  /**
   * The value that leaves is often the next mex, and so returns at once. Until anything else
   * happens, this is the mark to go back to then; otherwise it is 0.
   */
  private int markBeforeGap;

  public void enter(int value) {
    if ((word(value >>> 6) >>> value & 1) == 0) {
      add(value);
    } else {
      repeatsOf(value >>> CHUNK_BITS)[value & (CHUNK - 1)]++;
    }
  }

  public void leave(int value) {
    int[] counts = value >>> CHUNK_BITS < repeats.length ? repeats[value >>> CHUNK_BITS] : null;
    if (counts != null && counts[value & (CHUNK - 1)] > 0) {
      counts[value & (CHUNK - 1)]--;
      return;
    }
    settle();
    if (value >>> 6 < mark) {
      markBeforeGap = mark;
    } else {
      reopen(value >>> 12);
    }
    clear(value);
  }

  /** Gives up the hope that the gap at the mark is the next to be filled. */
  private void settle() {
    if (markBeforeGap > 0) {
      reopen(mark >>> 6);
      markBeforeGap = 0;
    }
  }

  private void reopen(int group) {
    if ((fullGroups.word(group >>> 6) >>> group & 1) != 0) {
      fullGroups.clear(group);
    }
  }

  private int[] repeatsOf(int chunk) {
    if (chunk >= repeats.length) {
      repeats = Arrays.copyOf(repeats, 2 * chunk + 1);
    }
    int[] counts = repeats[chunk];
    if (counts == null) {
      counts = new int[CHUNK];
      repeats[chunk] = counts;
    }
    return counts;
  }

  @Override
  void filled(int word) {
    if (markBeforeGap > 0 && word == mark) {
      mark = markBeforeGap;
      markBeforeGap = 0;
      return;
    }
    settle();
    if (full(word >>> 6) == -1) {
      fullGroups.add(word >>> 6);
    }
    if (word == mark && !raiseMarkInGroup()) {
      int groups = fullGroups.mark();
      mark = ((groups << 6) + Long.numberOfTrailingZeros(~fullGroups.word(groups))) << 6;
      raiseMarkInGroup();
    }
  }

  @Override
  int firstKept() {
    return 0;
  }

  @Override
  public void write(LongArrayList message) {
    super.write(message);
    for (int chunk = 0; chunk < repeats.length; chunk++) {
      int[] counts = repeats[chunk];
      for (int i = 0; counts != null && i < CHUNK; i++) {
        if (counts[i] > 0) {
          message.add((long) counts[i] << Integer.SIZE | ((chunk << CHUNK_BITS) + i));
        }
      }
    }
    message.add(0);
  }

  @Override
  public void read(LongBuffer message) {
    super.read(message);
    for (int group = firstGroup(); group < firstGroup() + groups(); group++) {
      if (full(group) == -1) {
        fullGroups.add(group);
      }
    }
    for (long entry = message.get(); entry != 0; entry = message.get()) {
      repeatsOf((int) entry >>> CHUNK_BITS)[(int) entry & (CHUNK - 1)] =
          (int) (entry >>> Integer.SIZE);
    }
  }
}
