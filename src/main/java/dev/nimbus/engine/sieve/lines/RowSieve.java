package dev.nimbus.engine.sieve.lines;

/** Finds the P-positions of one tile, for one thread. */
public interface RowSieve {
  /** The kernel, or the check. */
  interface Factory {
    RowSieve of(SieveLines lines, boolean misere, LossKeys losses);
  }

  /**
   * Takes so many rows from this one on, along the heap that changes fastest. The array is lent.
   */
  void run(long[] row, int count);
}
