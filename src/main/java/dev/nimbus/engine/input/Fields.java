package dev.nimbus.engine.input;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits a line as CSV does, and trims each field. A space as the delimiter means any blanks. */
final class Fields {
  static final byte BLANKS = ' ';

  /** Stands for any of {@link #ARROWS} as the delimiter. No line has this byte. */
  static final byte ARROW = 0;

  static final Pattern ARROWS = Pattern.compile("--?>|=>|\u2192");
  private static final byte[][] ARROW_BYTES =
      Stream.of("->", "-->", "=>", "\u2192")
          .map(arrow -> arrow.getBytes(StandardCharsets.UTF_8))
          .toArray(byte[][]::new);

  private final byte delimiter;
  private final boolean dropsEmpty;
  private final IntArrayList bounds = IntArrayList.of(0);
  private final BitSet quoted = new BitSet();
  private byte[] line = new byte[0];
  private int at;
  private int end;
  private int size;

  /** The fields, end to end, without their quotes. */
  byte[] text = new byte[0];

  Fields(byte delimiter, boolean dropsEmpty) {
    this.delimiter = delimiter;
    this.dropsEmpty = dropsEmpty;
  }

  /** The fields of a line, or none if its quotes are wrong. */
  static List<String> of(String line, byte delimiter, boolean dropsEmpty) {
    Fields fields = new Fields(delimiter, dropsEmpty);
    byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
    try {
      return fields.split(bytes, 0, bytes.length)
          ? IntStream.range(0, fields.count()).mapToObj(fields::get).toList()
          : List.of();
    } catch (ReadProblem e) {
      return List.of();
    }
  }

  /** Returns false if the line ends within quotes. Empty fields at its end do not count. */
  boolean split(byte[] bytes, int from, int to) {
    line = bytes;
    at = from;
    end = to;
    size = 0;
    text = ByteArrays.grow(text, to - from);
    bounds.size(1);
    quoted.clear();
    for (skipBlanks(); at < end && !(delimiter == BLANKS && line[at] == '#'); skipBlanks()) {
      if (line[at] != '"') {
        readBare();
      } else if (!readQuoted()) {
        return false;
      }
      if (!dropsEmpty || size > bounds.topInt() || quoted.get(count())) {
        bounds.add(size);
      }
      at += delimiter == ARROW ? Math.max(1, arrowAt(line, at, end)) : 1;
    }
    while (count() > 0 && isEmpty(count() - 1)) {
      bounds.popInt();
    }
    return true;
  }

  /** Whether blanks part the fields, and the line was cut at a # with no blank after it. */
  boolean remarkMayBeId() {
    return delimiter == BLANKS && at + 1 < end && blankAt(at + 1) == 0;
  }

  private void skipBlanks() {
    for (int length = blankAt(at); length > 0; length = blankAt(at)) {
      at += length;
    }
  }

  /** The length of a blank that is no delimiter in its own right, or 0. */
  private int blankAt(int place) {
    if (place >= end) {
      return 0;
    }
    if (line[place] == ' ' || (line[place] == '\t' && delimiter != '\t')) {
      return 1;
    }
    boolean noBreakSpace = line[place] == (byte) 0xc2 && line[place + 1] == (byte) 0xa0;
    return noBreakSpace ? 2 : 0;
  }

  private boolean atDelimiter() {
    return at == end
        || line[at] == delimiter
        || (delimiter == BLANKS && line[at] == '\t')
        || (delimiter == ARROW && arrowAt(line, at, end) > 0);
  }

  /** The length of an arrow, or 0. */
  static int arrowAt(byte[] line, int at, int end) {
    for (byte[] arrow : ARROW_BYTES) {
      if (Arrays.equals(line, at, Math.min(at + arrow.length, end), arrow, 0, arrow.length)) {
        return arrow.length;
      }
    }
    return 0;
  }

  private void readBare() {
    int start = size;
    int solid = size;
    while (!atDelimiter()) {
      if (line[at] == '#' && solid < size && Decimal.isCanonical(text, start, solid)) {
        at = end;
        break;
      }
      int blank = blankAt(at);
      for (int i = 0; i < Math.max(blank, 1); i++) {
        text[size++] = line[at++];
      }
      solid = blank > 0 ? solid : size;
    }
    size = solid;
  }

  private boolean readQuoted() {
    quoted.set(count());
    for (at++; at < end; text[size++] = line[at++]) {
      if (line[at] == '"' && (++at == end || line[at] != '"')) {
        if (delimiter != BLANKS) {
          skipBlanks();
          at = at < end && line[at] == '#' ? end : at;
        }
        if (!atDelimiter()) {
          throw ReadProblem.malformed(
              "text follows a closing quote; write a quote within quotes as \"\"");
        }
        return true;
      }
    }
    return false;
  }

  int count() {
    return bounds.size() - 1;
  }

  int from(int field) {
    return bounds.getInt(field);
  }

  int to(int field) {
    return bounds.getInt(field + 1);
  }

  boolean isEmpty(int field) {
    return field >= count() || from(field) == to(field);
  }

  boolean isQuoted(int field) {
    return quoted.get(field);
  }

  String get(int field) {
    return new String(text, from(field), to(field) - from(field), StandardCharsets.UTF_8);
  }
}
