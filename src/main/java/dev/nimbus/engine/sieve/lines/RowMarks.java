package dev.nimbus.engine.sieve.lines;

import it.unimi.dsi.fastutil.ints.IntArrays;

/** The places of the row at hand that are known to win by a move that no line holds. */
public final class RowMarks {
  private final long[] words;
  private int[] touched = new int[Long.SIZE];
  private int count;

  RowMarks(long places) {
    words = new long[(int) (places / Long.SIZE + 2)];
  }

  /** Those of the 64 places from this one on. */
  public long from(long place) {
    int index = (int) (place >>> 6);
    return words[index] >>> place | words[index + 1] << 1 << ~place;
  }

  /**
   * Marks a range of a row that ends at {@code end}, and returns its last place that may still
   * lose.
   */
  public long add(long first, long last, long end) {
    if (last >= end) {
      return Math.min(end, first - 1);
    }
    for (long place = first; place <= last; place = (place | 63) + 1) {
      int index = (int) (place >>> 6);
      if (words[index] == 0) {
        touched = IntArrays.grow(touched, count + 1);
        touched[count++] = index;
      }
      words[index] |= BitLines.within(place & -64, place, last);
    }
    return end;
  }

  public void clear() {
    while (count > 0) {
      words[touched[--count]] = 0;
    }
  }
}
