package dev.nimbus.core;

/** The values of some positions, however they are held. */
public interface ValueRows {
  /** Column 0 is the Grundy value, and the {@link Goal#columns} follow it. */
  long get(int column, int row);

  default long grundy(int row) {
    return get(0, row);
  }
}
