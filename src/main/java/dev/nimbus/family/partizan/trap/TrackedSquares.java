package dev.nimbus.family.partizan.trap;

import dev.nimbus.family.partizan.rules.AngelRules;
import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which eaten squares the devil counts, by where the angel stands. To forget a square only hurts
 * him, so what he wins with a poor memory he really wins.
 *
 * @param squares those that he ever counts, in the order of their variables
 * @param lasting those that he counts even when they are not near
 * @param near given the angel's square and another, whether he counts the other
 */
record TrackedSquares(
    Kind kind, int[] squares, IntPredicate lasting, BiPredicate<Integer, Integer> near) {
  /** A devil of each kind. They are tried in this order. */
  enum Kind {
    /** Counts the border near the angel, and a few squares by each corner. */
    WINDOWS,
    /** Counts all of the border, and nothing else. */
    BORDER,
    /** Counts everything, so that his failures are the angel's wins. */
    EXACT;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    TrackedSquares on(AngelRules game) {
      int rows = game.rows();
      int columns = game.columns();
      return switch (this) {
        case WINDOWS ->
            new TrackedSquares(
                this,
                border(rows, columns),
                square -> isByACorner(rows, columns, square),
                (angel, square) -> inWindow(rows, columns, angel, square));
        case BORDER ->
            new TrackedSquares(
                this, border(rows, columns), square -> false, (angel, square) -> true);
        case EXACT ->
            new TrackedSquares(
                this, byShortLines(rows, columns), square -> false, (angel, square) -> true);
      };
    }
  }

  /** The variables that do not count while the angel is on a square, which is itself free. */
  BitSet forgottenAt(int angel) {
    BitSet forgotten = new BitSet();
    IntStream.range(0, squares.length)
        .filter(
            at ->
                squares[at] == angel
                    || !(lasting.test(squares[at]) || near.test(angel, squares[at])))
        .forEach(forgotten::set);
    return forgotten;
  }

  /** A window reaches so far each way along an edge, and opens when the angel is so near to it. */
  private static final int WINDOW_ALONG = 3;

  private static final int WINDOW_FROM = 5;

  /** He always counts the squares of the border that are so far from a corner. */
  private static final Set<Integer> BY_A_CORNER = Set.of(2, 4);

  private static boolean isByACorner(int rows, int columns, int square) {
    return BY_A_CORNER.contains(
        fromEnd(square / columns, rows) + fromEnd(square % columns, columns));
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
