package dev.nimbus.proof.rows;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The P-positions (h0, h1, h2) of Chomp: h0 is the least length from h1 on that is no earlier one's
 * in the same row or column, nor that of a (h0, a, a) with a &lt; h2. If h0 = h1, every later
 * position of the row can move there, and the row ends. A whole rectangle is never a P-position, by
 * strategy stealing. That a row is a finite machine is from Zeilberger, "Three-rowed Chomp", 2001,
 * and Byrnes, "Poset game periodicity", 2003.
 */
final class ChompRowKernel implements RowKernel {
  private static final long[] ENDED = {};

  /** For each row, the lengths h0 that are taken. */
  private final long[][] taken;

  private final int[] values;
  private final IntArrayList alive = new IntArrayList();
  private long[] diagonal = {1};
  private long[] inColumn = {};
  private int column;
  private int longest;

  ChompRowKernel(int rows) {
    taken = new long[rows][];
    values = new int[rows];
    Arrays.fill(values, NONE);
  }

  @Override
  public boolean advance() {
    if (column < taken.length) {
      taken[column] = diagonal.clone();
      alive.add(column);
    }
    int words = ((Math.max(longest, column) + taken.length) >>> 6) + 2;
    inColumn = LongArrays.grow(inColumn, words, 0);
    Arrays.fill(inColumn, column >>> 6, words, 0);
    inColumn[column >>> 6] = (1L << column) - 1;
    int kept = 0;
    for (int at = 0; at < alive.size(); at++) {
      int row = alive.getInt(at);
      if (taken[row] != ENDED) {
        solve(row, words);
        alive.set(kept++, row);
      } else {
        values[row] = NONE;
      }
    }
    alive.size(kept);
    if (column < taken.length) {
      int length = column + values[column];
      diagonal = LongArrays.ensureCapacity(diagonal, (length >>> 6) + 1);
      diagonal[length >>> 6] |= 1L << length;
    }
    column++;
    return true;
  }

  private void solve(int row, int words) {
    long[] own = LongArrays.grow(taken[row], words);
    int word = column >>> 6;
    while ((own[word] | inColumn[word]) == -1) {
      word++;
    }
    int length = (word << 6) + Long.numberOfTrailingZeros(~(own[word] | inColumn[word]));
    own[word] |= 1L << length;
    inColumn[word] |= 1L << length;
    longest = Math.max(longest, length);
    values[row] = length - column;
    taken[row] = length == column ? ENDED : own;
  }

  @Override
  public int value(int row) {
    return values[row];
  }

  @Override
  public long @Nullable [] state(int row) {
    if (row >= column) {
      return null;
    }
    // A set never ends in a word of zeros.
    return taken[row] == ENDED
        ? new long[1]
        : BitSet.valueOf(taken[row]).get(column, Math.max(column, longest + 1)).toLongArray();
  }
}
