package dev.nimbus.edgelist;

import dev.nimbus.error.Failure;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a graph's files. The rest is read off their first lines.
 *
 * @param columns the names, or the numbers from 1, of the source and the target; or nothing
 * @param header whether the files have one, if that was said
 * @param delimiter one character, a space for any blanks, an arrow, or empty
 * @param encoding the name of a charset, or empty
 */
public record Reading(
    Format format,
    List<String> columns,
    @Nullable Boolean header,
    String delimiter,
    int skipLines,
    String encoding,
    Ids ids,
    boolean reverse)
    implements Serializable {
  public static final Reading DEFAULT =
      new Reading(Format.AUTO, List.of(), null, "", 0, "", Ids.AUTO, false);

  /** What a line of text holds. */
  public enum Format {
    /** Edges, but a file that could be in the contest form is refused. */
    AUTO,
    EDGES,
    /** A vertex, and then its successors. */
    ADJACENCY,
    /** Edges, below a line with the numbers of vertices and of edges. */
    CONTEST
  }

  /** What to make of ids such as 2.0 and NA. */
  public enum Ids {
    /** As they are typed, but a number that is spelled two ways or a missing value is refused. */
    AUTO,
    TEXT,
    /** The spellings of a number are one id. */
    NUMBERS
  }

  public Reading {
    if (!columns.isEmpty() && (columns.size() != 2 || columns.get(0).equals(columns.get(1)))) {
      throw Failure.refused(
          "--columns takes two different names, or numbers from 1, as in from,to or 2,3");
    }
    if (!columns.isEmpty() && format == Format.ADJACENCY) {
      throw Failure.refused("--columns is for edges; an adjacency list has none");
    }
    if (!delimiter.matches("[\\t -/:-@\\[-`{-~&&[^\"]]?|->")) {
      throw Failure.refused(
          "--delimiter takes tab, space, comma, semicolon, '->' or one punctuation mark, not '%s'"
              .formatted(delimiter));
    }
    if (delimiter.equals("->") && (!columns.isEmpty() || format == Format.ADJACENCY)) {
      throw Failure.refused("lines with --delimiter '->' have no --columns and no other --format");
    }
    if (skipLines < 0) {
      throw Failure.refused("--skip-lines cannot be negative, but is " + skipLines);
    }
    try {
      encoding = encoding.isEmpty() ? "" : Charset.forName(encoding).name();
    } catch (IllegalArgumentException e) {
      throw Failure.refused(
              "unknown --encoding '%s'; try utf-8 or windows-1252".formatted(encoding))
          .because(e);
    }
  }

  /** The columns counted from 0, if they were given by number. */
  Optional<int[]> numberedColumns() {
    return Optional.of(columns)
        .filter(
            both -> !both.isEmpty() && both.stream().allMatch(c -> c.matches("[1-9][0-9]{0,5}")))
        .map(both -> both.stream().mapToInt(column -> Integer.parseInt(column) - 1).toArray());
  }

  /** The same in another format, with no edge turned round. */
  Reading as(Format other) {
    return new Reading(other, columns, header, delimiter, skipLines, encoding, ids, false);
  }

  /** For a file whose format settles what these options would. */
  void requireNoLayout(String what) {
    List<String> given =
        new Reading(format, columns, header, delimiter, 0, "", Ids.AUTO, false).options();
    if (!given.isEmpty()) {
      throw Obstacle.malformed(
          "this is %s, so leave out %s".formatted(what, String.join(" ", given)));
    }
  }

  /** The options that say this, as they would be typed. */
  public List<String> options() {
    return Stream.of(
            format == Format.AUTO ? "" : "--format " + format.name().toLowerCase(Locale.ROOT),
            columns.isEmpty() ? "" : "--columns " + String.join(",", columns),
            header == null ? "" : header ? "--header" : "--no-header",
            delimiter.isEmpty() ? "" : "--delimiter '" + delimiter.replace("\t", "tab") + "'",
            skipLines == 0 ? "" : "--skip-lines " + skipLines,
            encoding.isEmpty() ? "" : "--encoding " + encoding,
            ids == Ids.AUTO ? "" : "--ids " + ids.name().toLowerCase(Locale.ROOT),
            reverse ? "--reverse" : "")
        .filter(option -> !option.isEmpty())
        .toList();
  }
}
