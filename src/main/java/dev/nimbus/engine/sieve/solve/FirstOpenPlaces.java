package dev.nimbus.engine.sieve.solve;

import dev.nimbus.engine.sieve.lines.RowBatch;

/**
 * Guesses the P-positions of a batch of rows, a word of places at a time. Each row takes its first
 * place that no set has, and so closes that place to the later rows if they share a line. The
 * kernel keeps the guesses up to the first row that does more than this.
 */
public final class FirstOpenPlaces extends RowBatch {
  private final long[] open = new long[MOST_ROWS];

  /** All ones for a row that has its place, or that the batch lacks. */
  private final long[] closed = new long[MOST_ROWS];

  private final long[] places = new long[MOST_ROWS];

  public FirstOpenPlaces(int sets) {
    super(sets);
  }

  /** Returns a bit for each row that has a place. */
  public long find() {
    long all = -1L >>> -rows;
    long found = 0;
    System.arraycopy(PAST_BATCH, MOST_ROWS - rows, closed, 0, MOST_ROWS);
    for (int group = 0; group <= lastWord() >> 6 && found != all; group++) {
      for (long words = wordsToRead(group); words != 0 && found != all; words &= words - 1) {
        int word = (group << 6) + Long.numberOfTrailingZeros(words);
        found |= giveOut(word);
      }
    }
    return found;
  }

  private long giveOut(int word) {
    long free = ~common(word);
    boolean isPlain = hasNoRest(word);
    long[] rest = isPlain ? NOTHING : rest(word);
    if ((free
            & ~loops.andOfOrs(
                own(0), ownAt(0, word), own(1), ownAt(1, word), isPlain ? closed : rest, 0))
        == 0) {
      return 0;
    }
    loops.nor(own(0), ownAt(0, word), own(1), ownAt(1, word), rest, closed, open);
    return giveOut(word, free);
  }

  private long giveOut(int word, long unshared) {
    long[] bits = open;
    long closes = hasShared() ? -1 : 0;
    long free = unshared;
    long missing = 0;
    // With no branch, since it cannot be foreseen which rows find a place.
    for (int row = 0; row < MOST_ROWS; row++) {
      long bit = Long.lowestOneBit(bits[row] & free);
      free ^= bit & closes;
      bits[row] = bit;
      missing = (missing >>> 1) | ((bit - 1) & Long.MIN_VALUE);
    }
    long given = ~missing;
    for (long rest = given; rest != 0; rest &= rest - 1) {
      int row = Long.numberOfTrailingZeros(rest);
      closed[row] = -1;
      places[row] = ((long) word << 6) + Long.numberOfTrailingZeros(bits[row]);
    }
    return given;
  }

  public long place(int row) {
    return places[row];
  }
}
