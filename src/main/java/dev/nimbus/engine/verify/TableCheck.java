package dev.nimbus.engine.verify;

import dev.nimbus.engine.read.ReachableTable;
import dev.nimbus.engine.read.TableReader;

/** Holds one table to the rules of its game. */
public interface TableCheck {
  /** Checks every row, and tells the job what has passed. */
  void checkRows(VerifyJob job);

  /** Holds a sample to the plain list of options, unless the check of rows has done that. */
  default void checkSample(VerifyJob job) {}

  /** For a table in blocks, or one of reachable positions. */
  static TableCheck of(TableReader reader) {
    return reader instanceof ReachableTable table
        ? job -> ReachableCheck.run(table, job)
        : new BlockCheck(reader.asBlockTable());
  }
}
