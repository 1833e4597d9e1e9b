package dev.nimbus.game;

import java.io.Serializable;

/**
 * A move on a board, which can be made wherever the squares that it needs are free.
 *
 * @param from the square on which the piece must stand, or -1 if the game has no piece
 * @param to the square on which the piece ends, or -1
 * @param needs a bit for each square that must be free
 * @param takes a bit for each square that ends up taken, whether it was free or not
 */
public record Placement(int from, int to, long needs, long takes) implements Serializable {
  public Placement {
    needs |= bit(from);
    if ((needs & takes) == 0) {
      throw new IllegalArgumentException("a placement must take a square that it needs");
    }
    if ((from < 0) != (to < 0) || (bit(to) & (takes | ~needs)) != 0) {
      throw new IllegalArgumentException(
          "a piece must end on a square that the placement needs and does not take");
    }
  }

  /** For a game with no piece. */
  public Placement(long needs, long takes) {
    this(-1, -1, needs, takes);
  }

  private static long bit(int square) {
    return square < 0 ? 0 : 1L << square;
  }
}
