package dev.nimbus.core;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** The least value that is absent from a set that is filled and emptied again and again. */
public final class Mex {
  private long[] words = new long[1];
  private int used;

  public void add(long value) {
    int word = (int) (value >>> 6);
    if (word >= used) {
      used = word + 1;
      words = LongArrays.grow(words, used + 1);
    }
    words[word] |= 1L << value;
  }

  /** The mex of the values added since the last call. */
  public long take() {
    int word = 0;
    while (words[word] == -1) {
      word++;
    }
    long mex = ((long) word << 6) + Long.numberOfTrailingZeros(~words[word]);
    Arrays.fill(words, 0, used, 0);
    used = 0;
    return mex;
  }
}
