package dev.nimbus.engine;

import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The size of a board, as a spec gives it. */
public record Grid(int rows, int columns) implements Serializable {
  private static final long LONGEST_SIDE = 1_000_000_000;

  /** Reads {@code RxC}. */
  public static Grid parse(String text, Arguments arguments) {
    long[] sides = Stream.of(text.split("[x×]", -1)).mapToLong(arguments::number).toArray();
    if (sides.length != 2) {
      throw arguments.malformed();
    }
    if (sides[0] < 1 || sides[1] < 1) {
      throw arguments.invalid("it needs at least one row and one column");
    }
    if (sides[0] > LONGEST_SIDE || sides[1] > LONGEST_SIDE) {
      throw arguments.invalid("it is far too large");
    }
    return new Grid((int) sides[0], (int) sides[1]);
  }

  public static Grid parse(Arguments arguments) {
    return parse(arguments.text(), arguments);
  }

  public int squares() {
    return rows * columns;
  }

  /** A square's bit, or 0 if it is off the board. */
  public long bit(int row, int column) {
    return row < 0 || row >= rows || column < 0 || column >= columns
        ? 0
        : 1L << (row * columns + column);
  }

  /** The squares that share a side with this one. */
  public IntStream beside(int square) {
    return around(square, 1)
        .filter(
            other -> other / columns == square / columns || other % columns == square % columns);
  }

  /** The other squares that a king reaches in at most so many steps. */
  public IntStream around(int square, long steps) {
    return near(square / columns, steps, rows)
        .flatMap(
            row -> near(square % columns, steps, columns).map(column -> row * columns + column))
        .filter(other -> other != square);
  }

  private static IntStream near(int at, long steps, int end) {
    return IntStream.range((int) Math.max(0, at - steps), (int) Math.min(end, at + steps + 1));
  }

  @Override
  public String toString() {
    return rows + "x" + columns;
  }

  /** A bit for each of its squares, on a board of fewer than 64. */
  public long lastColumn() {
    long bits = 0;
    for (int square = columns - 1; square < squares(); square += columns) {
      bits |= 1L << square;
    }
    return bits;
  }
}
