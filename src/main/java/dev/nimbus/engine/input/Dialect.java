package dev.nimbus.engine.input;

import java.util.List;

/**
 * How the lines of a text file are laid out.
 *
 * @param start the offset at which its data begins
 * @param source the field that holds an edge's source, counted from 0
 * @param width the most fields that a line may have
 * @param header the names of the columns, if it has any
 * @param counts the numbers of vertices and of edges, from a line that gives or could give them
 */
record Dialect(
    Syntax syntax,
    long start,
    byte delimiter,
    int source,
    int target,
    int width,
    List<String> header,
    long[] counts) {
  static final int ANY_WIDTH = Integer.MAX_VALUE;
  static final long[] NO_COUNTS = {};

  /** What a line holds. */
  enum Syntax {
    EDGES,
    /** An edge, and then a Python dictionary. */
    ATTRIBUTES,
    /** A path, as in "a -> b -> c". */
    ARROWS,
    ADJACENCY,
    /** As in "a -> b, c". */
    ARROW_ADJACENCY,
    CONTEST,
    MATRIX_MARKET,
    DIMACS;

    boolean isAdjacency() {
      return this == ADJACENCY || this == ARROW_ADJACENCY;
    }

    /** Whether the file counts its edges, and numbers its vertices. */
    boolean isNumbered() {
      return this == CONTEST || this == MATRIX_MARKET || this == DIMACS;
    }
  }

  /** With no header, and an edge in the first two fields. */
  static Dialect of(Syntax syntax, long start, byte delimiter, int width) {
    return new Dialect(syntax, start, delimiter, 0, 1, width, List.of(), NO_COUNTS);
  }

  /** The same, with the source and the target in other fields. */
  Dialect withColumns(int[] ends, List<String> names) {
    return new Dialect(syntax, start, delimiter, ends[0], ends[1], width, names, counts);
  }

  /** Tabs may line two columns up, but with more columns an empty one keeps its place. */
  boolean dropsEmptyFields() {
    return delimiter == '\t' && width == 2;
  }

  List<String> cells(String line) {
    return Fields.of(line, delimiter, dropsEmptyFields());
  }

  /** The source and the target of a line, if it can be an edge. */
  List<String> ends(String line) {
    List<String> cells = cells(line);
    if (cells.size() <= Math.max(source, target) || cells.size() > width) {
      return List.of();
    }
    List<String> ends = List.of(cells.get(source), cells.get(target));
    return ends.contains("") ? List.of() : ends;
  }

  boolean hasNumbers(String line) {
    List<String> ends = ends(line);
    return !ends.isEmpty() && ends.stream().allMatch(Decimal::isCanonical);
  }
}
