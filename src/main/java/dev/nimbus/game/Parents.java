package dev.nimbus.game;

/** Receives the positions that can move to a position. Nimbus implements it; games only call it. */
public interface Parents {
  /** The largest value of a column in the table that is being solved. */
  long largest(int column);

  /** Takes one parent. One that is outside the table is passed over. */
  void add(long... parent);

  /**
   * Takes every other position of the table that is at least as large in the columns from {@code
   * first} to {@code last}, and equal in the rest. This is far quicker than adding them.
   */
  void raise(int first, int last);
}
