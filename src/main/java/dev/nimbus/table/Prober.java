package dev.nimbus.table;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers for single positions of a table. */
public interface Prober {
  /**
   * What a table knows of a position.
   *
   * @param winningMoves in table order, with the heaps in the order in which they were asked; a sum
   *     has its parts end to end
   */
  record Found(
      boolean losing,
      @Nullable Long grundy,
      @Nullable Long remoteness,
      List<long[]> winningMoves) {}

  static Prober of(Table table) {
    return table.plan().splitsBeyondTable() ? new SplitProber(table) : new RowProber(table);
  }

  /** Reads a position, and refuses one that the table cannot answer for. */
  long[] parse(String text);

  /** Writes a position, or a winning move. */
  String format(long[] position);

  /** It finds no winning moves if the rules may not run. */
  Found probe(long[] position) throws IOException;
}
