package dev.nimbus.engine.input;

import dev.nimbus.engine.input.Dialect.Syntax;
import dev.nimbus.engine.input.Head.Row;
import java.util.List;

/**
 * Refuses a line that begins with # or % and could be data, since the programs that write lists do
 * not quote such an id. A space after the mark always makes a comment.
 */
final class Comments {
  private static final String CAUSE =
      "could be a comment or data; quote such an id wherever it stands, or put a space after the mark of a comment";

  private Comments() {}

  /** For a line among the data. */
  static void requireNoData(String line, Dialect dialect) {
    if (!ids(line, dialect).isEmpty()) {
      throw ReadProblem.malformed(line.strip(), CAUSE);
    }
  }

  /** For the lines above the data of a file that has no header and does not name its format. */
  static void requireNoData(Head head, Dialect dialect) {
    boolean numbers =
        !head.rows.isEmpty() && head.rows.stream().allMatch(row -> dialect.hasNumbers(row.text()));
    for (Row row : head.comments) {
      List<String> ids = ids(row.text(), dialect);
      // Words above numbers are a title.
      if (numbers ? ids.stream().anyMatch(Numerals::looksLikeOne) : !ids.isEmpty()) {
        throw row.refused(CAUSE);
      }
    }
  }

  /** Those that the line has if it is data, with a letter for the mark; or none. */
  private static List<String> ids(String line, Dialect dialect) {
    String blank = dialect.delimiter() == '\t' ? " " : "\\s";
    if (dialect.syntax().isNumbered() || line.matches("(?s)\\s*[#%]++(" + blank + ".*|\\W*)")) {
      return List.of();
    }
    String text = "x" + line.stripLeading().substring(1);
    if (dialect.syntax() == Syntax.ARROWS) {
      return Fields.ARROWS.matcher(text).find() || text.matches("\\S+\\s*")
          ? dialect.cells(text)
          : List.of();
    }
    return dialect.syntax().isAdjacency()
        ? dialect.cells(text)
        : dialect.ends(
            dialect.syntax() == Syntax.ATTRIBUTES ? text.replaceFirst(".\\{['}].*", "") : text);
  }
}
