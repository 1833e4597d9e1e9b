package dev.nimbus.game;

import java.io.Serializable;

/**
 * A pattern of options that is the same at every position, wherever no heap falls below zero.
 *
 * @param amounts the least that the move takes from each heap
 */
public record Move(Kind kind, long[] amounts) implements Serializable {
  /** How much more than its amounts a move may take. */
  public enum Kind {
    /** Any positive multiple of the amounts. */
    RAY,
    /** Any positive number from each heap whose amount is 1, chosen independently. */
    BOX,
    /** Exactly the amounts. */
    STEP
  }

  /** Whether the move can be made at the position. */
  public boolean fits(long[] position) {
    for (int heap = 0; heap < amounts.length; heap++) {
      if (position[heap] < amounts[heap]) {
        return false;
      }
    }
    return true;
  }
}
