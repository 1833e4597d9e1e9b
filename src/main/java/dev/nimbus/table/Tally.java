package dev.nimbus.table;

import dev.nimbus.plan.Problem;
import java.math.BigInteger;
import java.util.Arrays;

/** Makes the {@link Totals} of one block's rows, as they are written or checked. */
public final class Tally {
  private final boolean hasRemoteness;
  private final Digest valuesDigest;
  private final Digest lossesDigest;
  private final long[] histogram = new long[Totals.BUCKETS];
  private long values;
  private long losses;
  private long maxGrundy;

  private long grundySum;
  private long remotenessSum;

  public Tally(Problem problem) {
    this(problem.space().columns().size(), problem.remoteness());
  }

  Tally(int keys, boolean hasRemoteness) {
    this.hasRemoteness = hasRemoteness;
    valuesDigest = new Digest(keys);
    lossesDigest = new Digest(keys);
  }

  /** Counts rows of values, as {@link Results#values} describes them. */
  public void addValues(long[] origin, int from, int to, long[] grundy, long[] remoteness) {

    valuesDigest.add(origin, from, to, grundy, hasRemoteness ? remoteness : null);
    count(grundy, from, to);
    for (int i = from; hasRemoteness && i < to; i++) {
      remotenessSum = Math.addExact(remotenessSum, remoteness[i]);
    }
  }

  void count(long[] grundy, int from, int to) {
    values += to - from;
    long max = maxGrundy;
    long sum = 0;
    for (int i = from; i < to; i++) {
      histogram[Totals.bucketOf(grundy[i])]++;
      max = Math.max(max, grundy[i]);
      sum += grundy[i];
    }
    maxGrundy = max;
    grundySum = Math.addExact(grundySum, sum);
  }

  public void addLoss(long[] position) {
    losses++;
    lossesDigest.add(position);
  }

  public Totals totals() {
    int buckets = values == 0 ? 0 : Totals.bucketOf(maxGrundy) + 1;
    return new Totals(
        values,
        losses,
        valuesDigest.hex(),
        lossesDigest.hex(),
        maxGrundy,
        BigInteger.valueOf(grundySum),
        BigInteger.valueOf(remotenessSum),
        Arrays.stream(histogram, 0, buckets).boxed().toList(),
        null);
  }
}
