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
    if (full(value >>> 12) == -1) {
      fullGroups.clear(value >>> 12);
    }
    clear(value);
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
