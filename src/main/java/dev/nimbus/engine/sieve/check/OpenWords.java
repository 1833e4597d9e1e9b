package dev.nimbus.engine.sieve.check;

import dev.nimbus.engine.sieve.lines.RowBatch;
import java.util.Arrays;

/**
 * Finds the words in which each row of a batch may have a P-position. It takes the sets as they are
 * before the batch, which is safe since they only grow.
 */
final class OpenWords extends RowBatch {
  /** For each group of words, and each row. */
  private final long[][] open;

  OpenWords(int sets, long places) {
    super(sets);
    open = new long[(int) (places >>> 12) + 1][MOST_ROWS];
  }

  /** Returns a bit for each row that has such a word. */
  long find() {
    long found = 0;
    for (int group = 0; group <= lastWord() >> 6; group++) {
      long[] flags = open[group];
      Arrays.fill(flags, 0);
      long words = wordsToRead(group);
      for (long rest = words; rest != 0; rest &= rest - 1) {
        int word = (group << 6) + Long.numberOfTrailingZeros(rest);
        long[] others = hasNoRest(word) ? NOTHING : rest(word);
        loops.flagOpen(
            own(0),
            ownAt(0, word),
            own(1),
            ownAt(1, word),
            others,
            common(word),
            1L << word,
            flags);
      }
      for (int row = 0; words != 0 && row < rows; row++) {
        found |= (flags[row] | -flags[row]) >>> 63 << row;
      }
    }
    return found;
  }

  /** A place, or the first after it that is in such a word of a row, or one past the last. */
  long skip(int row, long place, long last) {
    for (long next = place; next <= last; next = (next | 4095) + 1) {
      long words = open[(int) (next >>> 12)][row] >>> (next >>> 6);
      if (words != 0) {
        return Math.max(next, (next & -64) + ((long) Long.numberOfTrailingZeros(words) << 6));
      }
    }
    return last + 1;
  }
}
