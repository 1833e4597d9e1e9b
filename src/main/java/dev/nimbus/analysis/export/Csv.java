package dev.nimbus.analysis.export;

import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Words;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.read.SortedRows;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A part of a table as CSV, with a header. */
public final class Csv {
  /** What a spreadsheet would run, and the mark that stops it. */
  private static final Pattern FORMULA =
      Pattern.compile("(?sU)[\t\r\n'].*|\\s*[-=+@\uff0d\uff1d\uff0b\uff20].*");

  /** A semicolon or a tab parts cells in some spreadsheets. */
  private static final Pattern NEEDS_QUOTES = Pattern.compile("(?s).*[,;\t\"\r\n].*| .*|.* |");

  private Csv() {}

  /** On a terminal, control characters are shown as escapes. */
  public static void write(SortedRows rows, LineWriter out, boolean terminal) {
    Column[] columns = rows.columns().toArray(new Column[0]);
    out.line().append(Stream.of(columns).map(Column::name).collect(joining(",", "", "\n")));
    rows.read(
        cells -> {
          for (int column = 0; column < columns.length; column++) {
            StringBuilder line = column == 0 ? out.line() : out.line().append(',');
            switch (columns[column].kind()) {
              case NUMBER -> line.append(cells.number(column));
              case TEXT -> line.append(escaped(cells.text(column), terminal));
              default -> line.append(cells.text(column));
            }
          }
          return out.end();
        });
  }

  /** An apostrophe is escaped too, so that dropping one always gives the text back. */
  private static String escaped(String cell, boolean terminal) {
    String text = terminal ? Words.printable(cell) : cell;
    String inert = FORMULA.matcher(text).matches() ? "'" + text : text;
    return NEEDS_QUOTES.matcher(inert).matches() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }
}
