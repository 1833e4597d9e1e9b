package dev.nimbus.edgelist;

import dev.nimbus.graph.Decimal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads the lines that begin in one slice of a text file. It never passes over a malformed one. */
final class TextReader {
  private static final int MOST_LINES_IN_QUOTES = 100;

  private final Slice slice;
  private final Reading reading;
  private final Dialect dialect;
  private final Batches batches;
  private final Decoder line;
  private final Fields fields;
  private final byte[] firstName;
  private boolean hasZero;
  private boolean hasN;

  TextReader(Slice slice, Dialect dialect, Batches batches) {
    this.slice = slice;
    this.dialect = dialect;
    this.batches = batches;
    reading = slice.reading();
    line = new Decoder(reading);
    fields = new Fields(dialect.delimiter(), dialect.dropsEmptyFields());
    firstName =
        dialect.header().size() <= dialect.source() || reading.header() != null
            ? new byte[0]
            : dialect.header().get(dialect.source()).getBytes(StandardCharsets.UTF_8);
  }

  Findings.Text read() throws IOException {
    PlainLines plain = new PlainLines(dialect.delimiter(), dialect.source() == 1, batches);
    boolean mayBePlain =
        !batches.isText()
            && dialect.source() + dialect.target() == 1
            && (reading.format() == Reading.Format.AUTO
                || reading.format() == Reading.Format.EDGES);
    try (Lines lines =
        new Lines(slice.file(), Math.max(dialect.start(), slice.from() - 1), reading)) {
      if (slice.from() > dialect.start()) {
        // The slice before reads the line that this one begins in.
        lines.advance();
      }
      while (lines.nextOffset() < slice.to() && lines.advance()) {
        try {
          take(lines);
        } catch (Obstacle e) {
          throw e.at(lines.offset());
        }
        if (mayBePlain) {
          plain.take(lines, slice.to());
        }
      }
    }
    return new Findings.Text(dialect.counts(), line.firstUnicode, line.firstWindows, hasZero, hasN);
  }

  private void take(Lines lines) throws IOException {
    line.decode(lines);
    if (line.isComment()) {
      return;
    }
    for (int count = 1; !split(); count++) {
      if (!slice.isWhole()) {
        throw new Obstacle(Obstacle.Kind.LINE_BREAK, "");
      }
      if (count == MOST_LINES_IN_QUOTES || !lines.extend()) {
        throw Obstacle.malformed("a quote is opened and not closed");
      }
      line.decode(lines);
    }
    if (fields.count() == 0 || isEmptyRow()) {
      return;
    }
    if (reading.format() == Reading.Format.ADJACENCY) {
      takeSuccessors();
    } else {
      takeEdge();
    }
    batches.endLine();
  }

  private boolean split() {
    if (reading.format() == Reading.Format.ADJACENCY) {
      dropColon();
    }
    if (!fields.split(line.bytes, line.from, line.to)) {
      return false;
    }
    if (fields.count() == 1 && dialect.dropsEmptyFields() && !fields.isQuoted(0)) {
      // Spaces in a file of tabs: only between numbers is it sure that they part two ids.
      String[] parts = fields.get(0).split(" +", 3);
      if (parts.length == 2 && Decimal.isCanonical(parts[0]) && Decimal.isCanonical(parts[1])) {
        byte[] tabbed = String.join("\t", parts).getBytes(StandardCharsets.UTF_8);
        return fields.split(tabbed, 0, tabbed.length);
      }
    }
    return true;
  }

  /** Makes "1: 2 3" read as "1 2 3". */
  private void dropColon() {
    boolean quoted = false;
    for (int at = line.from; at < line.to; at++) {
      quoted ^= line.bytes[at] == '"';
      if (!quoted && line.bytes[at] == ':' && (at + 1 == line.to || isBlank(line.bytes[at + 1]))) {
        line.bytes[at] = dialect.delimiter();
        return;
      }
    }
  }

  private static boolean isBlank(byte b) {
    return b == ' ' || b == '\t';
  }

  /** A spreadsheet's empty row, whatever the file's delimiter. */
  private boolean isEmptyRow() {
    for (int at = 0; at < fields.to(0); at++) {
      if (fields.text[at] != ',' && fields.text[at] != ';') {
        return false;
      }
    }
    return fields.count() == 1 && !fields.isQuoted(0);
  }

  private void takeSuccessors() {
    if (fields.isEmpty(0)) {
      throw malformed("has no vertex before its successors");
    }
    for (int field = 0; field < fields.count(); field++) {
      if (!fields.isEmpty(field)) {
        requireOneId(field);
        id(field);
        if (field > 0) {
          batches.edge();
        }
      }
    }
    batches.vertex();
  }

  /** A line may have any number of ids, so a second kind of delimiter would go unnoticed. */
  private void requireOneId(int field) {
    if (batches.isText()
        && reading.delimiter().isEmpty()
        && !fields.isQuoted(field)
        && fields.get(field).matches("[-0-9]++[\\t ,;:][-0-9\\t ,;:]*+|[-=]>")) {
      throw Obstacle.malformed(
          "%s could be one id or not; quote it, or say what parts the ids with --delimiter"
              .formatted(Obstacle.quote(fields.get(field))));
    }
  }

  private void takeEdge() {
    if (fields.count() > dialect.width()) {
      throw malformed(
          dialect.width() == 2 && dialect.header().size() != 2
              ? "has a third field, and no header names the source and the target; choose them with --columns 1,2, or use --format adjacency if all are successors"
              : "has more fields than the header; quote a field that holds the delimiter");
    }
    if (fields.isEmpty(dialect.source()) || fields.isEmpty(dialect.target())) {
      throw malformed(
          fields.count() == 1
              ? "is a lone id, and an edge needs two; for vertices without edges use --format adjacency, for a title --skip-lines, and for another delimiter --delimiter"
              : "lacks its source or its target");
    }
    if (repeatsHeader()) {
      throw malformed("repeats the header; remove it, or give --header if it is an edge");
    }
    if (reading.format() == Reading.Format.CONTEST) {
      requireNumbered(dialect.source());
      requireNumbered(dialect.target());
    }
    id(dialect.source());
    id(dialect.target());
    batches.edge();
  }

  private boolean repeatsHeader() {
    int source = dialect.source();
    return Arrays.equals(
            fields.text, fields.from(source), fields.to(source), firstName, 0, firstName.length)
        && dialect.cells(line.text()).equals(dialect.header());
  }

  private void requireNumbered(int field) {
    long n = dialect.counts()[0];
    boolean number = Decimal.isCanonical(fields.text, fields.from(field), fields.to(field));
    long id = number ? Decimal.parse(fields.text, fields.from(field), fields.to(field)) : -1;
    if (id < 0 || id > n) {
      throw malformed("names a vertex that is not among the %d of the first line".formatted(n));
    }
    hasZero |= id == 0;
    hasN |= id == n;
  }

  private void id(int field) {
    byte[] text = fields.text;
    int from = fields.from(field);
    int to = fields.to(field);
    for (int at = from; at < to; at++) {
      if (text[at] == '\n' || text[at] == '\r') {
        throw Obstacle.malformed("an id runs over the end of the line; is a quote missing?");
      }
      boolean opensComment =
          at == from
              ? text[at] == '#' || text[at] == '%'
              : text[at] == '#' && isBlank(text[at - 1]) && (at + 1 == to || isBlank(text[at + 1]));
      if (opensComment && !fields.isQuoted(field)) {
        throw Obstacle.malformed(
            "%s could be an id or hold a comment; quote such an id wherever it stands, and give a comment its own line"
                .formatted(Obstacle.quote(fields.get(field))));
      }
    }
    batches.id(text, from, to);
  }

  private Obstacle malformed(String cause) {
    return Obstacle.malformed(Obstacle.quote(line.text().strip()) + " " + cause);
  }
}
