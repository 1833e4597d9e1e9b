package dev.nimbus.engine.play;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A square of a board, which may be infinite. Rows grow to the south. */
public record Square(int row, int column) {
  public static final Square NORTH = new Square(-1, 0);
  public static final Square EAST = new Square(0, 1);

  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,8}");

  /** Reads pairs of numbers, with any brackets, commas and spaces between them. */
  public static Optional<List<Square>> parse(String text) {
    List<String> numbers = List.of(text.replaceAll("[(),;\\s]+", " ").strip().split(" "));
    if (numbers.size() % 2 != 0 || !numbers.stream().allMatch(NUMBER.asMatchPredicate())) {
      return Optional.empty();
    }
    int[] values = numbers.stream().mapToInt(Integer::parseInt).toArray();
    return Optional.of(
        IntStream.range(0, values.length / 2)
            .mapToObj(pair -> new Square(values[2 * pair], values[2 * pair + 1]))
            .toList());
  }

  public static String format(List<Square> squares) {
    return squares.stream().map(Square::toString).collect(joining(" "));
  }

  public Square plus(Square step) {
    return new Square(row + step.row, column + step.column);
  }

  /** Of a step: turned a quarter clockwise. */
  public Square right() {
    return new Square(column, -row);
  }

  public Square reversed() {
    return new Square(-row, -column);
  }

  /** In king steps. */
  public int distance(Square other) {
    return Math.max(Math.abs(row - other.row), Math.abs(column - other.column));
  }

  /** The other squares within so many king steps. */
  public Stream<Square> around(int steps) {
    return IntStream.rangeClosed(-steps, steps)
        .boxed()
        .flatMap(
            down ->
                IntStream.rangeClosed(-steps, steps)
                    .mapToObj(across -> plus(new Square(down, across))))
        .filter(other -> !other.equals(this));
  }

  /** A record's own would put a whole diagonal band into a few buckets. */
  @Override
  public int hashCode() {
    return row * 0x9e3779b1 + column;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Square square && row == square.row && column == square.column;
  }

  @Override
  public String toString() {
    return row + "," + column;
  }
}
