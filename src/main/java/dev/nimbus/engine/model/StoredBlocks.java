package dev.nimbus.engine.model;

import dev.nimbus.core.Values;

/** The values that a table holds, for a check that derives each from those of its options. */
public interface StoredBlocks {
  /**
   * Receives a stored position, its offset in its block, and its values as one row. All are only
   * lent.
   */
  interface Row {
    void accept(long[] position, int offset, Values values);
  }

  /** Shows every position of a block. A table of P-positions alone reads as values 0 and 1. */
  void read(long block, Row row);
}
