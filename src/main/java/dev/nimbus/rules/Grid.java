package dev.nimbus.rules;

import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The size of a board, as a spec gives it. */
record Grid(int rows, int columns) implements Serializable {
  private static final long LONGEST_SIDE = 1_000_000_000;

  /** Reads {@code RxC}. */
  static Grid parse(String text, Arguments arguments) {
    long[] sides = arguments.numbers(text.replace(',', '?').replaceAll("[x×]", ","));
    if (sides.length != 2) {
      throw arguments.malformed();
    }
    if (LongStream.of(sides).anyMatch(side -> side < 1 || side > LONGEST_SIDE)) {
      throw arguments.invalid("rows and columns must be from 1 to %,d".formatted(LONGEST_SIDE));
    }
    return new Grid((int) sides[0], (int) sides[1]);
  }

  static Grid parse(Arguments arguments) {
    return parse(arguments.text(), arguments);
  }

  int squares() {
    return rows * columns;
  }

  /** A square's bit, or 0 if it is off the board. */
  long bit(int row, int column) {
    return row < 0 || row >= rows || column < 0 || column >= columns
        ? 0
        : 1L << (row * columns + column);
  }

  /** The squares that share a side with this one. */
  IntStream beside(int square) {
    return IntStream.range(0, squares())
        .filter(other -> rowsApart(square, other) + columnsApart(square, other) == 1);
  }

  /** The other squares that a king reaches in at most so many steps. */
  IntStream around(int square, long steps) {
    return IntStream.range(0, squares())
        .filter(other -> other != square)
        .filter(other -> Math.max(rowsApart(square, other), columnsApart(square, other)) <= steps);
  }

  private int rowsApart(int square, int other) {
    return Math.abs(square / columns - other / columns);
  }

  private int columnsApart(int square, int other) {
    return Math.abs(square % columns - other % columns);
  }

  @Override
  public String toString() {
    return rows + "x" + columns;
  }
}
