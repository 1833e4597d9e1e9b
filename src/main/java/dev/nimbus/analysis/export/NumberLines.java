package dev.nimbus.analysis.export;

import dev.nimbus.table.format.Column;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Writes rows of numbers and labels as lines of CSV. What a line shares with the last is copied.
 */
final class NumberLines {
  private static final int LONGEST_NUMBER = 21;
  private static final long[] POWERS = LongStream.iterate(1, ten -> 10 * ten).limit(19).toArray();

  private final LineWriter out;
  private final char[] leading;
  private final char[][][] labels;
  private final boolean[] isOptional;

  /** For each column, where it began in the last line, counted from that line's start. */
  private final int[] starts;

  private final int longestLine;

  /** Each line begins with the leading text. Labels must need no quotes. */
  NumberLines(String leading, List<Column> columns, LineWriter out) {
    this.out = out;
    this.leading = leading.toCharArray();
    labels =
        columns.stream()
            .map(column -> column.labels().stream().map(String::toCharArray).toArray(char[][]::new))
            .toArray(char[][][]::new);
    isOptional = new boolean[columns.size()];
    int longest = leading.length();
    for (int column = 0; column < isOptional.length; column++) {
      isOptional[column] = columns.get(column).kind() == Column.Kind.OPTIONAL_NUMBER;
      longest += LONGEST_NUMBER + String.join("", columns.get(column).labels()).length();
    }
    longestLine = longest;
    starts = new int[columns.size()];
  }

  /** Returns whether there is room for more. */
  boolean write(long[][] columns, int rows) {
    int lines = (int) Math.min(rows, out.room());
    return out.lines(lines, lines * longestLine, (text, at) -> format(columns, lines, text, at));
  }

  private int format(long[][] columns, int rows, char[] text, int from) {
    int at = from;
    for (int row = 0, previous = from; row < rows; row++) {
      int column = 0;
      while (row > 0
          && column + 1 < starts.length
          && columns[column][row] == columns[column][row - 1]) {
        column++;
      }
      int start = at;
      at += row == 0 ? leading.length : starts[column];
      System.arraycopy(row == 0 ? leading : text, row == 0 ? 0 : previous, text, start, at - start);
      for (; column < starts.length; column++) {
        starts[column] = at - start;
        at = cell(column, columns[column][row], text, at);
        text[at++] = ',';
      }
      text[at - 1] = '\n';
      previous = start;
    }
    return at;
  }

  private int cell(int column, long number, char[] text, int at) {
    if (labels[column].length == 0 && number >= 0) {
      return digits(number, text, at);
    }
    char[] word =
        labels[column].length > 0
            ? labels[column][(int) number]
            : (isOptional[column] ? "" : Long.toString(number)).toCharArray();
    System.arraycopy(word, 0, text, at, word.length);
    return at + word.length;
  }

  private static int digits(long number, char[] text, int at) {
    // 1233 / 4096 is the logarithm of 2.
    int fewer = ((Long.SIZE - Long.numberOfLeadingZeros(number | 1)) * 1233) >>> 12;
    int end = at + fewer + ((number | 1) >= POWERS[fewer] ? 1 : 0);
    long rest = number;
    for (int place = end - 1; place >= at; place--, rest /= 10) {
      text[place] = (char) ('0' + rest % 10);
    }
    return end;
  }
}
