package dev.nimbus.table;

import java.math.BigInteger;
import java.util.Arrays;

/** Makes {@link Totals} from pages, as they are written or read. */
public final class Tally {
  private final int keys;
  private final Digest valuesDigest = new Digest();
  private final Digest lossesDigest = new Digest();
  private final long[] histogram = new long[Totals.BUCKETS];
  private long values;
  private long losses;
  private long maxGrundy;
  private BigInteger grundySum = BigInteger.ZERO;
  private BigInteger remotenessSum = BigInteger.ZERO;

  /** {@code keys} is the number of position columns. */
  public Tally(int keys) {
    this.keys = keys;
  }

  public void add(Part part, Page page) {
    if (part == Part.P_POSITIONS) {
      losses += page.rows;
      lossesDigest.add(page);
      return;
    }
    values += page.rows;
    valuesDigest.add(page);
    count(page.columns[keys], page.rows);
    grundySum = grundySum.add(sum(page.columns[keys], page.rows));
    if (page.columns.length > keys + 1) {
      remotenessSum = remotenessSum.add(sum(page.columns[keys + 1], page.rows));
    }
  }

  private void count(long[] grundy, int rows) {
    long max = maxGrundy;
    for (int row = 0; row < rows; row++) {
      histogram[Totals.bucketOf(grundy[row])]++;
      max = Math.max(max, grundy[row]);
    }
    maxGrundy = max;
  }

  private static BigInteger sum(long[] column, int rows) {
    long sum = 0;
    for (int row = 0; row < rows; row++) {
      sum += column[row];
    }
    return BigInteger.valueOf(sum);
  }

  public Totals totals() {
    int buckets = values == 0 ? 0 : Totals.bucketOf(maxGrundy) + 1;
    return new Totals(
        values,
        losses,
        valuesDigest.hex(),
        lossesDigest.hex(),
        maxGrundy,
        grundySum,
        remotenessSum,
        Arrays.stream(histogram, 0, buckets).boxed().toList());
  }
}
