package dev.nimbus.table.format;

import static dev.nimbus.core.SplitMix.mix;

import dev.nimbus.core.Values;
import dev.nimbus.core.simd.Loops;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;

/** The sum of a hash of each row, so no order or grouping changes it. See docs/tables.md. */
public final class Digest {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  /** The sums of so many rows stay in the cache. */
  private static final int CHUNK = 2048;

  private final List<Column> columns;
  private final long[] factors;
  private final Loops loops = Loops.current();
  private long[] combined = {};
  private long sum;

  public Digest(List<Column> columns) {
    this.columns = columns;
    factors =
        LongStream.rangeClosed(1, columns.size() + 1L).map(n -> mix(GOLDEN * n) | 1).toArray();
  }

  /** Adds rows as {@link Results#values} describes them. */
  void add(long[] origin, int from, int to, Values values) {
    long step = factors[origin.length - 1];
    long start = combine(origin);
    if (values.width() == 1) {
      sum += loops.sumOfMixes(values.grundy(), from, to, start, step, factors[origin.length]);
      return;
    }
    for (int next = from; next < to; next += CHUNK) {
      int end = begin(next, to);
      for (int column = 0; column < values.width(); column++) {
        loops.addMultiples(
            values.column(column), next, end, factors[origin.length + column], combined);
      }
      sum += loops.sumOfMixes(combined, 0, end - next, start + next * step, step, 1);
    }
  }

  /** Adds rows by their columns. A text, or a label, counts as its key. */
  public void add(List<Ids> cells) {
    int rows = cells.get(0).size();
    for (int next = 0; next < rows; next += CHUNK) {
      int end = begin(next, rows);
      for (int column = 0; column < columns.size(); column++) {
        combine(cells.get(column).keys(), column, next, end);
      }
      sum += loops.sumOfMixes(combined, 0, end - next, GOLDEN, 0, 1);
    }
  }

  /** Clears the sums for the next chunk of some rows, and returns its end. */
  private int begin(int from, int to) {
    int count = Math.min(CHUNK, to - from);
    combined = LongArrays.grow(combined, count, 0);
    Arrays.fill(combined, 0, count, 0);
    return from + count;
  }

  private void combine(long[] keys, int column, int from, int to) {
    long[] labels = columns.get(column).labelKeys();
    if (labels.length == 0) {
      loops.addMultiples(keys, from, to, factors[column], combined);
      return;
    }
    for (int row = from; row < to; row++) {
      combined[row - from] += labels[(int) keys[row]] * factors[column];
    }
  }

  private long combine(long[] position) {
    long combined = GOLDEN;
    for (int column = 0; column < position.length; column++) {
      combined += position[column] * factors[column];
    }
    return combined;
  }

  public String hex() {
    return HexFormat.of().toHexDigits(sum);
  }

  static String sum(String a, String b) {
    return HexFormat.of()
        .toHexDigits(HexFormat.fromHexDigitsToLong(a) + HexFormat.fromHexDigitsToLong(b));
  }
}
