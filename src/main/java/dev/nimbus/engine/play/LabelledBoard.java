package dev.nimbus.engine.play;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A board with the numbers of its rows and columns. */
public final class LabelledBoard {
  private LabelledBoard() {}

  /** {@code corner} is the square of the first character of the first row. */
  public static List<String> of(Square corner, List<String> rows) {
    int columns = rows.get(0).length();
    String cell = "%" + (1 + width(corner.column(), columns)) + "s";
    String margin = "%" + width(corner.row(), rows.size()) + "s ";
    List<String> lines = new ArrayList<>();
    IntStream numbers = IntStream.range(corner.column(), corner.column() + columns);
    lines.add(margin.formatted("") + numbers.mapToObj(cell::formatted).collect(joining()));
    for (int row = 0; row < rows.size(); row++) {
      Stream<String> squares = rows.get(row).chars().mapToObj(mark -> cell.formatted((char) mark));
      lines.add(margin.formatted(corner.row() + row) + squares.collect(joining()));
    }
    return lines;
  }

  private static int width(int first, int count) {
    return Math.max(Integer.toString(first).length(), Integer.toString(first + count - 1).length());
  }
}
