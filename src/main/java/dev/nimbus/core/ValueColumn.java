package dev.nimbus.core;

import java.io.Serializable;
import java.util.List;

/**
 * A column that a table may have beside its Grundy values: a whole number from 0 that follows from
 * the options of a position. Implement it as an enum with one constant.
 */
public interface ValueColumn extends Serializable {
  ValueColumn REMOTENESS = Remoteness.COLUMN;

  /** In the order of a table's columns. */
  List<ValueColumn> ALL = List.of(REMOTENESS);

  /**
   * Its name, one word in lower case, which the option of {@code solve} and the keys in JSON have
   * too.
   */
  String label();

  /** The help of its option. */
  String description();

  Fold forSolvers();

  /** Written apart from {@link #forSolvers}, so that a mistake cannot confirm itself. */
  Fold forChecks();

  /** Takes the options of one position after another. It is for one thread. */
  interface Fold {
    /** Takes an option's Grundy value, and its number in this column. */
    void option(long grundy, long own);

    /** The number of a position with this Grundy value. The next position begins. */
    long conclude(long grundy);
  }
}
