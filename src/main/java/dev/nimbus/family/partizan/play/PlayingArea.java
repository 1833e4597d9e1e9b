package dev.nimbus.family.partizan.play;

import static java.util.Objects.requireNonNull;

import dev.nimbus.engine.play.Square;
import dev.nimbus.family.partizan.rules.AngelRules;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the Angel game is played.
 *
 * @param region null on the infinite board, where the devil has one bite
 * @param power how far the angel flies there
 */
record PlayingArea(@Nullable AngelRules region, int power) {
  int bites() {
    return region == null ? 1 : region.bites();
  }

  boolean has(Square square) {
    return region == null
        || (square.row() >= 0
            && square.row() < region.rows()
            && square.column() >= 0
            && square.column() < region.columns());
  }

  boolean isExit(Square square) {
    return region != null && region.isExit(number(square));
  }

  /** The squares to which the angel may fly, if they are free. */
  Stream<Square> reach(Square from) {
    return region == null
        ? from.around(power)
        : IntStream.of(region.reach(number(from))).mapToObj(this::square);
  }

  /** How far it is to the edge of a region. */
  int depth(Square square) {
    return region == null
        ? 0
        : Math.min(
            Math.min(square.row(), region.rows() - 1 - square.row()),
            Math.min(square.column(), region.columns() - 1 - square.column()));
  }

  /** This and the next two are for a region. */
  Stream<Square> squares() {
    return IntStream.range(0, requireNonNull(region).grid().squares()).mapToObj(this::square);
  }

  int number(Square square) {
    return square.row() * requireNonNull(region).columns() + square.column();
  }

  Square square(int number) {
    return new Square(number / requireNonNull(region).columns(), number % region.columns());
  }
}
