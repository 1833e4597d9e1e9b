package dev.nimbus.edgelist;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Reads a text file's dialect off its first lines, and refuses where that would be a guess. */
final class Head {
  private static final int ROWS = 100;
  private static final int MOST_TITLES = 30;
  private static final int LONGEST_ROW = 1 << 14;
  private static final int ANY_WIDTH = Integer.MAX_VALUE;
  private static final long[] NO_COUNTS = {};
  private static final Pattern EMPTY = Pattern.compile("(?U)[\\s,;\"]*+");
  private static final Pattern QUOTED =
      Pattern.compile("(?<![^\\t ,;])\"[^\"]*+(\"\"[^\"]*+){0,99}\"");

  private record Row(long offset, long end, String text) {}

  private final Reading reading;
  private final List<Row> rows = new ArrayList<>();
  private String delimiter;

  /** The last comment before the first row. */
  private String comment = "";

  private Head(Reading reading) {
    this.reading = reading;
    delimiter = reading.delimiter();
  }

  /** Nothing, if the file has no data. */
  static Optional<Dialect> dialect(EdgeFile file, Reading reading) throws IOException {
    Head head = new Head(reading);
    try (Lines lines = new Lines(file, 0, reading)) {
      head.read(lines);
    }
    if (head.rows.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        switch (reading.format()) {
          case ADJACENCY -> head.adjacency();
          case CONTEST -> head.contest();
          case AUTO, EDGES -> head.edges();
        });
  }

  private void read(Lines lines) throws IOException {
    Decoder line = new Decoder(reading);
    for (long number = 1; rows.size() < ROWS && lines.advance(); number++) {
      if (number > reading.skipLines()) {
        try {
          line.decode(lines);
        } catch (Obstacle e) {
          throw e.at(lines.offset());
        }
        take(line, lines);
      }
    }
  }

  private void take(Decoder line, Lines lines) {
    String text = StringUtils.left(line.text(), LONGEST_ROW);
    if (line.isComment()) {
      comment = rows.isEmpty() ? text.replaceFirst("^[\\s#%]++", "") : comment;
    } else if (rows.isEmpty() && text.matches("\"?sep=[\\t,;|]\"?")) {
      delimiter = delimiter.isEmpty() ? text.replaceAll("\"|sep=", "") : delimiter;
    } else if (!EMPTY.matcher(text).matches()) {
      rows.add(new Row(lines.offset(), lines.nextOffset(), text));
    }
  }

  private byte delimiterOf(String text) {
    if (!delimiter.isEmpty()) {
      return (byte) delimiter.charAt(0);
    }
    String bare = QUOTED.matcher(text).replaceAll("q").replaceAll("(?m) # .*", "");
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

  private Dialect adjacency() {
    String all =
        rows.stream()
            .map(row -> row.text().replaceFirst(":\\s++", ""))
            .collect(Collectors.joining("\n"));
    Row first = rows.get(0);
    long start = Objects.equals(reading.header(), true) ? first.end() : first.offset();
    return new Dialect(start, delimiterOf(all), 0, 1, 2, List.of(), NO_COUNTS);
  }

  private Dialect contest() {
    Row first = rows.get(0);
    long[] counts = counts(first);
    if (counts.length == 0) {
      throw Obstacle.malformed(
              "--format contest needs 'n m' here, the numbers of vertices and of edges, not "
                  + Obstacle.quote(first.text()))
          .at(first.offset());
    }
    return byPlace(first.end(), rows.get(Math.min(1, rows.size() - 1)), List.of(), counts);
  }

  private long[] counts(Row row) {
    List<String> cells = Fields.of(row.text(), delimiterOf(row.text()), true);
    return cells.size() == 2 && cells.stream().allMatch(cell -> cell.matches("[0-9]{1,18}"))
        ? cells.stream().mapToLong(Long::parseLong).toArray()
        : NO_COUNTS;
  }

  private Dialect byPlace(long start, Row sample, List<String> header, long[] counts) {
    if (!reading.columns().isEmpty() && reading.numberedColumns().isEmpty()) {
      throw Obstacle.malformed(
              "found no header with the columns %s; the first line is %s"
                  .formatted(
                      String.join(" and ", reading.columns()), Obstacle.quote(rows.get(0).text())))
          .at(rows.get(0).offset());
    }
    int[] columns = reading.numberedColumns().orElse(new int[] {0, 1});
    int width = reading.columns().isEmpty() ? 2 : ANY_WIDTH;
    return new Dialect(
        start, delimiterOf(sample.text()), columns[0], columns[1], width, header, counts);
  }

  private Dialect edges() {
    Row first = rows.get(0);
    if (Objects.equals(reading.header(), false)) {
      return byPlace(first.offset(), first, List.of(), counts(first));
    }
    for (int index = 0; index < Math.min(rows.size(), MOST_TITLES); index++) {
      Row row = rows.get(index);
      List<Row> below = rows.subList(index + 1, rows.size());
      Optional<Dialect> named = named(row, row.end(), delimiterOf(row.text()), below);
      if (named.isPresent()) {
        requireTitles(rows.subList(0, index), named.get(), below);
        return named.get();
      }
    }
    if (Objects.equals(reading.header(), true)) {
      List<String> header = Fields.of(first.text(), delimiterOf(first.text()), false);
      return byPlace(first.end(), first, header, NO_COUNTS);
    }
    // NumPy and SNAP write their headers as comments.
    byte between = delimiterOf(first.text());
    return named(new Row(0, 0, comment), first.offset(), between, rows)
        .filter(dialect -> dialect.cells(first.text()).size() == dialect.width())
        .orElseGet(() -> withoutHeader(first));
  }

  /** The dialect that a row gives, if it names the columns and the rows below have them. */
  private Optional<Dialect> named(Row row, long start, byte between, List<Row> below) {
    List<String> names = Fields.of(row.text(), delimiterOf(row.text()), false);
    try {
      return ColumnNames.find(names, reading)
          .map(at -> new Dialect(start, between, at[0], at[1], names.size(), names, NO_COUNTS))
          .filter(
              dialect ->
                  below.isEmpty()
                      || between != Fields.BLANKS
                      || below.stream().anyMatch(data -> !dialect.ends(data.text()).isEmpty()));
    } catch (Obstacle e) {
      throw e.at(row.offset());
    }
  }

  private static void requireTitles(List<Row> above, Dialect dialect, List<Row> below) {
    boolean numbers = below.stream().allMatch(row -> dialect.hasNumbers(row.text()));
    for (Row row : above) {
      if (numbers ? dialect.hasNumbers(row.text()) : !dialect.ends(row.text()).isEmpty()) {
        throw Obstacle.malformed(
                "%s could be an edge, or a title above the header %s; pass over titles with --skip-lines N, or read every line with --no-header"
                    .formatted(
                        Obstacle.quote(row.text()),
                        Obstacle.quote(String.join(", ", dialect.header()))))
            .at(row.offset());
      }
    }
  }

  private Dialect withoutHeader(Row first) {
    Dialect dialect = byPlace(first.offset(), first, List.of(), counts(first));
    List<String> ends = dialect.ends(first.text());
    List<Row> below = rows.subList(1, rows.size());
    if (ends.isEmpty()
        || below.isEmpty()
        || ends.stream().anyMatch(id -> id.matches("[-+.0-9]+"))) {
      return dialect;
    }
    boolean recurs =
        below.stream().anyMatch(row -> !Collections.disjoint(ends, dialect.ends(row.text())));
    if (below.stream().allMatch(row -> dialect.hasNumbers(row.text()))
        || (!recurs && ColumnNames.areDoubtful(ends.get(0), ends.get(1)))) {
      throw Obstacle.malformed(
              "%s could be a header or an edge; say which with --header or --no-header"
                  .formatted(Obstacle.quote(first.text())))
          .at(first.offset());
    }
    return dialect;
  }
}
