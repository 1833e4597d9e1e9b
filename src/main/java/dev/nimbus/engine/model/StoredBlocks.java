package dev.nimbus.engine.model;

/** The values that a table holds, for a check that derives each from those of its options. */
public interface StoredBlocks {
  /** Receives a stored position, and its offset in its block. The array is only lent. */
  interface Row {
    void accept(long[] position, int offset, long value, long remoteness);
  }

  /** Shows every position of a block. A table of P-positions alone reads as values 0 and 1. */
  void read(long block, Row row);
}
