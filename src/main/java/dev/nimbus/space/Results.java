package dev.nimbus.space;

/** Receives what is known of a block's positions, in table order. Arrays are only lent. */
public interface Results {
  /** Small enough to decode for one look-up, and large enough for readers that scan. */
  int PAGE_ROWS = 1 << 16;

  /**
   * Takes neighbouring positions: for each i in {@code [from, to)}, {@code origin} with i added to
   * its last column has {@code grundy[i]}, and {@code remoteness[i]} if that was asked for.
   */
  void values(long[] origin, int from, int to, long[] grundy, long[] remoteness);

  /** Takes the next values of a single heap, for a table that keeps them beside its rows. */
  default void sequence(long first, long[] grundy, int count) {}

  /**
   * Takes at most a page of a duel's rows, by their columns: the position, the winner and the
   * plies.
   */
  default void outcomes(long[][] columns, int rows) {}

  /** Takes a P-position from a sieve, which finds no values. */
  void losing(long[] position);
}
