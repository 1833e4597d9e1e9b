package dev.nimbus.proof.rows;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes the first rows of a {@link RowGame}, one column at a time. What a row will do depends
 * only on its state and on the rows below it, so a state that comes again, once those rows repeat,
 * proves a period.
 */
interface RowKernel {
  /** The value of a row that has not begun, or has ended. */
  int NONE = -1;

  static RowKernel of(RowGame game, int rows) {
    return game instanceof VectorRows vectors
        ? new VectorRowKernel(vectors, rows)
        : new ChompRowKernel(rows);
  }

  /** Computes the next column, and returns false if the state has grown too large for that. */
  boolean advance();

  /** In the column that was computed last. */
  int value(int row);

  /** States are compared only a multiple of so many columns apart. */
  default int stride() {
    return 1;
  }

  /** The values in a state are relative to this one. */
  default long level() {
    return 0;
  }

  /** Null while the row is too young to have one. */
  long @Nullable [] state(int row);

  default boolean isIn(int row, long[] state) {
    return Arrays.equals(state, state(row));
  }
}
