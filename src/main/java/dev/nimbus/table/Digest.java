package dev.nimbus.table;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.HexFormat;

/** The sum of a hash of each row, so no order or grouping changes it. See docs/tables.md. */
final class Digest {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private long[] combined = new long[0];
  private long sum;

  /** Works a column at a time, in loops that the compiler vectorises. */
  void add(Page page) {
    int rows = page.rows;
    long[] row = LongArrays.ensureCapacity(combined, rows, 0);
    combined = row;
    Arrays.fill(row, 0, rows, GOLDEN);
    for (int column = 0; column < page.columns.length; column++) {
      addMultiples(row, page.columns[column], mix(GOLDEN * (column + 1)) | 1, rows);
    }
    sum += sumOfMixed(row, rows);
  }

  private static void addMultiples(long[] sums, long[] values, long factor, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += values[i] * factor;
    }
  }

  private static long sumOfMixed(long[] values, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += mix(values[i]);
    }
    return total;
  }

  /** The finaliser of SplitMix64. */
  private static long mix(long x) {
    long z = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }

  String hex() {
    return HexFormat.of().toHexDigits(sum);
  }

  static String sum(String a, String b) {
    return HexFormat.of()
        .toHexDigits(HexFormat.fromHexDigitsToLong(a) + HexFormat.fromHexDigitsToLong(b));
  }
}
