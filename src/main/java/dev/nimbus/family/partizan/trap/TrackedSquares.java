package dev.nimbus.family.partizan.trap;

import dev.nimbus.engine.Grid;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which eaten squares a devil counts, by where the angel stands. To forget a square only hurts him,
 * so what he wins with a poor memory he really wins. The devils are tried in this order.
 */
enum TrackedSquares {
  /** Counts the border near the angel, and a few squares by each corner. */
  WINDOWS(2),
  /** Counts all of the border, and nothing else. */
  BORDER(4),
  /** Counts everything, so that his failures are the angel's wins. */
  EXACT(1);

  /** A window reaches so far each way along an edge, and opens when the angel is so near to it. */
  private static final int WINDOW_ALONG = 3;

  private static final int WINDOW_FROM = 5;

  /** He always counts the squares of the border that are so far from a corner. */
  private static final Set<Integer> BY_A_CORNER = Set.of(2, 4);

  /** He gets one part in so many of the budget: the forgetful must leave some to the exact. */
  final int share;

  TrackedSquares(int share) {
    this.share = share;
  }

  /** Those that he ever counts, in the order of their variables. */
  int[] squares(Grid grid) {
    return this == EXACT
        ? byShortLines(grid.rows(), grid.columns())
        : border(grid.rows(), grid.columns());
  }

  /** Whether he counts one of those even when it is not near. */
  boolean isLasting(Grid grid, int square) {
    int columns = grid.columns();
    int toCorner = fromEnd(square / columns, grid.rows()) + fromEnd(square % columns, columns);
    return this == WINDOWS && BY_A_CORNER.contains(toCorner);
  }

  /** Whether he counts one of those while the angel is on a square, which is itself free. */
  boolean counts(Grid grid, int angel, int square) {
    return square != angel
        && (this != WINDOWS
            || isLasting(grid, square)
            || inWindow(grid.rows(), grid.columns(), angel, square));
  }

  private static boolean inWindow(int rows, int columns, int angel, int square) {
    int down = Math.abs(square / columns - angel / columns);
    int across = Math.abs(square % columns - angel % columns);
    return (fromEnd(square / columns, rows) == 0 && down <= WINDOW_FROM && across <= WINDOW_ALONG)
        || (fromEnd(square % columns, columns) == 0
            && across <= WINDOW_FROM
            && down <= WINDOW_ALONG);
  }

  private static int fromEnd(int at, int length) {
    return Math.min(at, length - 1 - at);
  }

  /**
   * Round the board, since neighbours matter together; from the middle of an edge, to part no
   * corner.
   */
  private static int[] border(int rows, int columns) {
    return Stream.of(
            IntStream.range(columns / 2, columns),
            IntStream.range(0, rows).map(row -> row * columns + columns - 1),
            IntStream.range(0, columns).map(back -> rows * columns - 1 - back),
            IntStream.range(0, rows).map(back -> (rows - 1 - back) * columns),
            IntStream.range(0, columns / 2))
        .flatMapToInt(edge -> edge)
        .distinct()
        .toArray();
  }

  /** A diagram's width grows with the line that parts its earlier squares from its later ones. */
  private static int[] byShortLines(int rows, int columns) {
    return IntStream.range(0, rows * columns)
        .map(at -> columns <= rows ? at : at % rows * columns + at / rows)
        .toArray();
  }
}
