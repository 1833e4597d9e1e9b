package dev.nimbus.family.board.space;

import dev.nimbus.core.space.Tuples;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Boards as text: rows joined by {@code /}, with a letter for each piece. */
public final class BoardText {
  private BoardText() {}

  /**
   * The squares in order, as {@code .}, {@code x} or a capital letter. Nothing, unless the text is
   * a board of this size.
   */
  public static Optional<String> cells(String text, int rows, int columns) {
    String[] lines = Tuples.bare(text).replaceAll("(?U)\\s", "").split("/", -1);
    return lines.length == rows && Stream.of(lines).allMatch(line -> line.length() == columns)
        ? Optional.of(String.join("", lines).toUpperCase(Locale.ROOT).replaceAll("[X#]", "x"))
        : Optional.empty();
  }

  /** Whether a line can only be a board, though it may begin with the sign of a comment. */
  public static boolean isMeant(String line) {
    return line.matches("[#xXaA.]*[xXaA.][#xXaA./]*(:\\w+)?|#+/[#xXaA./]*(:\\w+)?");
  }

  public static List<String> rows(CharSequence cells, int columns) {
    return IntStream.range(0, cells.length() / columns)
        .mapToObj(row -> cells.subSequence(row * columns, (row + 1) * columns).toString())
        .toList();
  }
}
