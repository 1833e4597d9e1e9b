package dev.nimbus.core;

/** Receives the options of a position by their values. */
public interface OptionVisitor {
  /** In place of the plies, where a position has only its options. */
  int NO_OUTRIGHT_WIN = -1;

  /** Takes the Grundy value of a part of a sum, whose last part is the next option. */
  void part(long grundy);

  void option(ValueRows values, int row);

  /**
   * Takes a win that needs no option: in 0 plies if the side to move has won, and in 1 by a move
   * that leads to no position. It counts as a move to a lost position.
   */
  void winsOutright(int plies);
}
