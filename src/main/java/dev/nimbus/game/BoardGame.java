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

  /** By default, the options that {@link #placements} stands for. */
  @Override
  default void options(long[] position, Options out) {
    int last = position.length - 1;
    long square = position[0];
    long taken = position[last];
    for (Placement move : placements()) {
      if ((taken & move.needs()) == 0 && (move.from() < 0 || move.from() == square)) {
        position[0] = move.to();
        position[last] = taken | move.takes();
        out.add(position);
      }
    }
    position[0] = square;
    position[last] = taken;
  }

  /**
   * The rules as patterns. A game that gives these in place of {@link #options} gets a much faster
   * kernel. If it gives both, {@link #options} is the rule.
   */
  default List<Placement> placements() {
    return List.of();
  }
}
