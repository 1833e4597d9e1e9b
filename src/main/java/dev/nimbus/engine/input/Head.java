package dev.nimbus.engine.input;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The first lines of a text file, from which its dialect is read. */
final class Head {
  static final int ROWS = 100;

  /** DIMACS's comments look like rows, and the line that tells of DIMACS comes after them. */
  private static final int MOST_DIMACS_COMMENTS = 2000;

  private static final int LONGEST_ROW = 1 << 14;
  private static final Pattern EMPTY = Pattern.compile("(?U)[\\s,;\"]*+");
  private static final Pattern QUOTED =
      Pattern.compile("(?<![^\\t ,;])\"[^\"]*+(\"\"[^\"]*+){0,99}\"");

  record Row(long offset, long end, String text) {
    boolean isDimacsComment() {
      return text.matches("(?s)c(\\s.*)?");
    }

    ReadProblem refused(String cause) {
      return ReadProblem.malformed(text.strip(), cause).at(offset);
    }
  }

  final ReadOptions reading;
  final List<Row> rows = new ArrayList<>();

  /** Those before the first row. */
  final List<Row> comments = new ArrayList<>();

  private String delimiter;
  private int wanted = ROWS;

  Head(EdgeFile file, ReadOptions reading) throws IOException {
    this.reading = reading;
    delimiter = reading.delimiter();
    Decoder line = new Decoder(reading, new Findings());
    try (Lines lines = new Lines(file, 0)) {
      for (long number = 1; rows.size() < wanted && advance(lines); number++) {
        if (number > reading.skipLines()) {
          try {
            line.decode(lines);
          } catch (ReadProblem e) {
            throw e.at(lines.offset());
          }
          take(line, lines);
        }
      }
    }
  }

  private boolean advance(Lines lines) throws IOException {
    if (reading.format() == ReadOptions.Format.ADJACENCY || Preamble.isAdjacencyList(comments)) {
      lines.longest = Lines.LONGEST_ADJACENCY;
    }
    return lines.advance();
  }

  private void take(Decoder line, Lines lines) {
    Row row =
        new Row(lines.offset(), lines.nextOffset(), StringUtils.left(line.text(), LONGEST_ROW));
    if (line.isComment()) {
      if (rows.isEmpty()) {
        // Of very many, the first ones and the last are kept.
        comments.subList(Math.min(comments.size(), ROWS), comments.size()).clear();
        comments.add(row);
      }
    } else if (rows.isEmpty() && row.text().matches("\"?sep=[\\t,;|]\"?")) {
      delimiter = delimiter.isEmpty() ? row.text().replaceAll("\"|sep=", "") : delimiter;
    } else if (!EMPTY.matcher(row.text()).matches()) {
      boolean afterComments = wanted == ROWS + rows.size() && rows.size() < MOST_DIMACS_COMMENTS;
      wanted += afterComments && row.isDimacsComment() ? 1 : 0;
      rows.add(row);
    }
  }

  Row first() {
    return rows.get(0);
  }

  List<Row> below(int index) {
    return rows.subList(index + 1, rows.size());
  }

  /** Whether the user or the file has named the delimiter. */
  boolean hasDelimiter() {
    return !delimiter.isEmpty();
  }

  /** A text without what its quotes and remarks hold. */
  static String bare(String text) {
    return QUOTED.matcher(text).replaceAll("q").replaceAll("(?m) # .*", "");
  }

  byte delimiterOf(String text) {
    if (hasDelimiter()) {
      return delimiter.equals("->") ? Fields.ARROW : (byte) delimiter.charAt(0);
    }
    String bare = bare(text);
    for (byte candidate : new byte[] {'\t', ';', ','}) {
      // A tab beside another delimiter, or at an end of the line, is only a blank.
      String telling =
          candidate == '\t' ? bare.replaceAll("(?m)[,;]\\s++|^\\s++|\\s++$", "") : bare;
      if (telling.indexOf(candidate) >= 0) {
        return candidate;
      }
    }
    return Fields.BLANKS;
  }

  List<String> cells(Row row) {
    return Fields.of(row.text(), delimiterOf(row.text()), false);
  }
}
