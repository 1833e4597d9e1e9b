package dev.nimbus.core.space;

/**
 * Numbers the tuples that ascend from 0, or descend to it, in table order. An index is a sum of one
 * weight for each column. So the tuples that begin with one <i>prefix</i> are consecutive, and each
 * lies at the sum of the prefix's weights, its <i>origin</i>, plus an <i>offset</i> that depends on
 * the other columns alone.
 *
 * <p>With two ascending columns up to 2, the weights are 0, 2, 3 and 0, 1, 2. Then (1, 1) and (1,
 * 2) have the origin 2, and the indexes 3 and 4.
 */
public final class MonotoneTuples {
  private final long[] high;
  private final boolean ascends;
  private final long[][] weights;

  /** {@code [column][v]}: how many indexes the smaller numbers of that column take. */
  private final long[][] before;

  /** No indexes are left out. */
  public MonotoneTuples(long[] high, boolean ascends) {
    this(high, ascends, 0);
  }

  /** The tuples of each prefix of {@code aligned} columns start a word, and leave the next free. */
  public MonotoneTuples(long[] high, boolean ascends, int aligned) {
    this.high = high;
    this.ascends = ascends;
    weights = new long[high.length][];
    before = new long[high.length][];
    for (int column = high.length - 1; column >= 0; column--) {
      int numbers = Math.toIntExact(high[column] + 1);
      weights[column] = new long[numbers];
      before[column] = new long[numbers + 1];
      for (int number = 0; number < numbers; number++) {
        long count = end(column, number) - first(column, number);
        long taken = column == aligned - 1 ? (count + 2 * Long.SIZE - 1) & -Long.SIZE : count;
        weights[column][number] = before[column][number] - first(column, number);
        before[column][number + 1] = before[column][number] + taken;
      }
    }
  }

  public int columns() {
    return high.length;
  }

  public boolean ascends() {
    return ascends;
  }

  /** All indexes are below it. */
  public long size() {
    return span(0);
  }

  /** All offsets of the columns from this one on are below it. */
  public long span(int column) {
    return column == high.length ? 1 : before[column][before[column].length - 1];
  }

  public long[] weights(int column) {
    return weights[column];
  }

  /** The least offset of the columns that follow this number in this column. */
  public long first(int column, int number) {
    return ascends && column + 1 < high.length ? before[column + 1][number] : 0;
  }

  /** One past their greatest. */
  public long end(int column, int number) {
    return ascends || column + 1 == high.length ? span(column + 1) : before[column + 1][number + 1];
  }

  /** The least number of a column that may follow the earlier columns of a tuple. */
  public int least(int[] tuple, int column) {
    return ascends && column > 0 ? tuple[column - 1] : 0;
  }

  public int most(int[] tuple, int column) {
    return ascends || column == 0 ? (int) high[column] : tuple[column - 1];
  }

  /** Of the first so many columns of a tuple. */
  public long origin(int[] tuple, int length) {
    long origin = 0;
    for (int column = 0; column < length; column++) {
      origin += weights[column][tuple[column]];
    }
    return origin;
  }
}
