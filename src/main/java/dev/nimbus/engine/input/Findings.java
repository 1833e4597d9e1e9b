package dev.nimbus.engine.input;

import dev.nimbus.engine.input.Dialect.Syntax;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the reading of a slice came to, beside its edges. Only {@link EdgeListLoader} can judge it.
 */
public final class Findings implements Serializable {
  /** Those of a Parquet file are its rows. */
  long lines;

  /** As they were given: with repeats, and once if they go both ways. */
  long edges;

  boolean hasUndirected;

  /** Whether an id spells a number in another way than the plain one. */
  boolean hasUnusualNumeral;

  Syntax syntax = Syntax.EDGES;

  /** As in {@link Dialect}. */
  long[] counts = Dialect.NO_COUNTS;

  /** How many vertices a comment gives the graph, or 0. */
  long declaredVertices;

  /** Whether a numbered file names the vertex 0, and the vertex n. */
  boolean hasZero;

  boolean hasN;

  /** Whether a line is UTF-8 and not ASCII. */
  boolean hasUnicode;

  /** The offset of the first line that is not UTF-8, or -1. */
  long firstWindows = -1;

  @Nullable FirstLine firstLine;
  @Nullable ReadProblem obstacle;

  /** The ids of doubtful first lines that recur in this slice. */
  final Set<String> mentioned = new HashSet<>();

  /** Takes in a later slice of the same file. */
  Findings add(Findings later) {
    lines += later.lines;
    edges += later.edges;
    hasUndirected |= later.hasUndirected;
    hasUnusualNumeral |= later.hasUnusualNumeral;
    declaredVertices = Math.max(declaredVertices, later.declaredVertices);
    hasZero |= later.hasZero;
    hasN |= later.hasN;
    hasUnicode |= later.hasUnicode;
    firstWindows = firstWindows < 0 ? later.firstWindows : firstWindows;
    return this;
  }
}
