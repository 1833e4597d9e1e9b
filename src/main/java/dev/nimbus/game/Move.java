package dev.nimbus.game;

import java.io.Serializable;
import java.util.stream.LongStream;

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

  public Move {
    long most = LongStream.of(amounts).max().orElse(0);
    if (most < 1 || LongStream.of(amounts).anyMatch(amount -> amount < 0)) {
      throw new IllegalArgumentException("a move must take from some heap, and add to none");
    }
    if (kind == Kind.BOX && most > 1) {
      throw new IllegalArgumentException("the amounts of a box are 0 or 1");
    }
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
