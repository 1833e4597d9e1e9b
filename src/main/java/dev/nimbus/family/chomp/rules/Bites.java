package dev.nimbus.family.chomp.rules;

import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.prefix.walk.PrefixMoves;

/**
 * Chomp's bites, by the last row that each shortens. A bite that leaves the rows from i to j with
 * length v is an option whatever row j had above v, so long as the rows below are at most v.
 */
public record Bites() implements PrefixMoves {
  @Override
  public boolean ascends() {
    return false;
  }

  @Override
  public Work work(Problem problem, int depth) {
    double rows = problem.space().box().axes();
    double columns = (double) problem.space().box().largest();
    double early = Math.pow(depth / rows, 2);
    double corners = rows * columns / (rows + columns);
    return new Work(rows, rows * (early * columns + (1 - early) * corners) / 2, rows * columns);
  }

  @Override
  public Lister lister(MonotoneTuples bars) {
    return new BiteLister(bars);
  }

  private static final class BiteLister implements Lister {
    private final MonotoneTuples bars;
    private final int rows;

    /** For each length v and row: the origin of that many rows, if all were v long. */
    private final long[] level;

    /** The same places: how far the prefix's rows above that one raise the origin beyond that. */
    private final long[] above;

    /** Of the prefix's rows above each one. */
    private final long[] origins;

    private final long[] indexes;

    BiteLister(MonotoneTuples bars) {
      this.bars = bars;
      rows = bars.columns();
      level = new long[bars.weights(0).length * (rows + 1)];
      above = new long[level.length];
      origins = new long[rows + 1];
      indexes = new long[level.length];
      for (int length = 0, at = 0; at < level.length; length++, at++) {
        for (int row = 0; row < rows; row++, at++) {
          level[at + 1] = level[at] + bars.weights(row)[length];
        }
      }
    }

    @Override
    public void list(int[] bar, int row, boolean resumes, Receiver out) {
      origins[row + 1] = origins[row] + bars.weights(row)[bar[row]];
      for (int length = resumes ? bar[row] - 1 : 0; length < bar[row]; length++) {
        int top = length * (rows + 1);
        above[top + row] = origins[row] - level[top + row];
        // No bite takes the whole bar.
        int first = length == 0 ? 1 : top;
        out.lastingOptions(
            0, bars.end(row, length), level[top + row + 1], above, first, top + row + 1);
      }
    }

    @Override
    public void listRow(int[] bar, Receiver out) {
      int last = rows - 1;
      for (int length = 0; length < bar[last - 1]; length++) {
        int top = length * (rows + 1);
        above[top + last] = origins[last] - level[top + last];
        for (int row = 0; row < rows; row++) {
          indexes[length * rows + row] = level[top + rows] + above[top + row];
        }
      }
      indexes[0] = indexes[1];
      out.row(indexes, rows);
    }
  }
}
