package dev.nimbus.engine.prefix.walk;

import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.model.Problem;
import java.io.Serializable;

/**
 * The moves of a game on {@link MonotoneTuples}, by the last column that each changes. Such a move
 * leaves the later columns, and so their offset, alone. It is listed once for a prefix, as the
 * origin of the option's prefix.
 */
public interface PrefixMoves extends Serializable {
  /** Takes the options of the positions that begin with the prefix at hand. */
  interface Receiver {
    /**
     * The positions whose offsets are from {@code first} up to {@code end} each have an option for
     * every term in a range. It has the same offset, and the origin {@code base} plus the term.
     */
    void options(long first, long end, long base, long[] terms, int from, int to);

    /** The same, but they remain options when the prefix's last column is larger. */
    void lastingOptions(long first, long end, long base, long[] terms, int from, int to);

    /** Ends a row. The position whose last column is t has the first {@code t * ways} indexes. */
    void row(long[] indexes, int ways);
  }

  /** For one thread. It is called for a prefix only after all the shorter ones that begin it. */
  interface Lister {
    /**
     * Lists the options that change the prefix's last column.
     *
     * @param resumes whether the last call for this column had a number less by 1 there, and the
     *     same earlier columns; its lasting options are then not listed again
     */
    void list(int[] prefix, int column, boolean resumes, Receiver out);

    /**
     * Ends the row of a prefix that lacks only the last column, with the options that change that.
     */
    void listRow(int[] prefix, Receiver out);
  }

  boolean ascends();

  Lister lister(MonotoneTuples tuples);

  /**
   * What a position costs on average.
   *
   * @param listed how often options are given to a receiver, each term counted
   * @param read how many values of options are read
   * @param mostTerms that the lister holds at once
   */
  record Work(double listed, double read, double mostTerms) {}

  /** For a table in which the lasting options of so many first columns are always listed again. */
  Work work(Problem problem, int depth);
}
