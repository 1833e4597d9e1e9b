package dev.nimbus.game;

import java.util.List;

/**
 * A game in which moves take squares of a board, and never free one. A position is {@code {taken}},
 * with bit {@code row * columns + column} for each square, or with a piece {@code {square, taken}}.
 * The piece stands on a free square.
 */
public interface BoardGame extends Game {
  int rows();

  int columns();

  default boolean hasPiece() {
    return false;
  }

  /** The number of free squares. */
  @Override
  default long rank(long[] position) {
    return (long) rows() * columns() - Long.bitCount(position[position.length - 1]);
  }

  /**
   * The same options as {@link #options}, declared as patterns, or nothing if there are no such
   * patterns. A game that declares them gets a faster kernel.
   */
  default List<Placement> placements() {
    return List.of();
  }
}
