package dev.nimbus.proof.rows.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Progress;

/**
 * Computes rows from the rules, and fails unless the lowest of them are in the same state before
 * two columns.
 */
interface StateCheck {
  /** The rows up to {@code row} are compared. It is -1 if none is. */
  record Window(int row, int first, int second) {
    Failure mismatch(int wrong) {
      return Failure.damaged(
          "row %d is not in the same state before columns %d and %d"
              .formatted(wrong, first, second));
    }
  }

  /** Hears the values of each row in the order of its columns. */
  interface Values {
    void add(int row, int value);
  }

  /** Refuses at once a run that would cost too much, beside claims that hold so many bytes. */
  void requireWithinLimits(int rows, long columns, long heldBytes);

  void run(int rows, int columns, Window window, Values values, Progress progress);
}
