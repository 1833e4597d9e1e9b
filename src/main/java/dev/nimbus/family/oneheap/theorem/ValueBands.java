package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.ValueSequence;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.math.BigInteger;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The heaps of an arithmetic period, grouped by the high bits of their values. The low bits cover
 * the first period, and the saltus's power of two. Then the heaps with the high part H + odd are
 * those with H, one span later, for every H from 1. So the <em>bands</em> 0 to odd stand for all.
 */
final class ValueBands {
  private static final int MOST_HEAPS = 1 << 17;
  private static final int MOST_ODD = 127;

  /** The bits of a word whose place has bit 0 clear, bit 1 clear, and so on. */
  private static final long[] LOW_HALVES = {
    0x5555555555555555L,
    0x3333333333333333L,
    0x0f0f0f0f0f0f0f0fL,
    0x00ff00ff00ff00ffL,
    0x0000ffff0000ffffL,
    0x00000000ffffffffL
  };

  private final int lowBits;
  private final int odd;
  private final long span;
  private final int[] low;
  private final int[] bandOfHeap;
  private final int[][] heaps;
  private final Long2ObjectOpenHashMap<long[]> sums = new Long2ObjectOpenHashMap<>();
  private final long[] none;
  private long work;

  private ValueBands(Periodicity repeat, ValueSequence sequence, int lowBits, int size) {
    this.lowBits = lowBits;
    int twos = Long.numberOfTrailingZeros(repeat.saltus());
    odd = (int) (repeat.saltus() >> twos);
    span = repeat.period() << (lowBits - twos);
    low = new int[size];
    bandOfHeap = new int[size];
    bandOfHeap[0] = absent();
    for (int heap = 1; heap < size; heap++) {
      long value = repeat.valueAt(heap, sequence);
      low[heap] = (int) value & (width() - 1);
      bandOfHeap[heap] = value >> lowBits <= odd ? (int) (value >> lowBits) : -1;
    }
    heaps =
        IntStream.rangeClosed(0, absent())
            .mapToObj(
                band -> IntStream.range(0, size).filter(heap -> bandOfHeap[heap] == band).toArray())
            .toArray(int[][]::new);
    none = newSet();
  }

  /** Nothing, if the bands would be too many or too large. */
  static Optional<ValueBands> of(Periodicity repeat, ValueSequence sequence) {
    long first = repeat.preperiod() + repeat.period();
    long odd = repeat.saltus() / Long.lowestOneBit(repeat.saltus());
    if (first > MOST_HEAPS || odd > MOST_ODD || repeat.saltus() > MOST_HEAPS) {
      return Optional.empty();
    }
    long all =
        LongStream.range(0, first)
            .map(sequence::get)
            .reduce(Long.lowestOneBit(repeat.saltus()) - 1, (a, b) -> a | b);
    int lowBits = Math.min(Long.SIZE - Long.numberOfLeadingZeros(all), Integer.SIZE);
    long size = first + ((odd + 1) << lowBits) / repeat.saltus() * repeat.period();
    return size > MOST_HEAPS || all >= MOST_HEAPS
        ? Optional.empty()
        : Optional.of(new ValueBands(repeat, sequence, lowBits, (int) size));
  }

  /** The band of a part that an option lacks. Its one heap is 0. */
  int absent() {
    return odd + 1;
  }

  int lowBits() {
    return lowBits;
  }

  /** How many low parts there are. */
  int width() {
    return 1 << lowBits;
  }

  long[] newSet() {
    return new long[(width() + 63) >>> 6];
  }

  /** The least low part that a set lacks, or the width. */
  int mex(long[] set) {
    int word = 0;
    while (word < set.length - 1 && set[word] == -1) {
      word++;
    }
    return (word << 6) + Long.numberOfTrailingZeros(~set[word]);
  }

  int[] heaps(int band) {
    return heaps[band];
  }

  int low(int heap) {
    return low[heap];
  }

  boolean has(int band, long heap) {
    return heap >= 0 && heap < low.length && bandOfHeap[(int) heap] == band;
  }

  /** The high part that the heaps of a band have themselves. */
  int high(int band) {
    return band == absent() ? 0 : band;
  }

  /** The band of a high part with one more digit. */
  int next(int band, int digit) {
    int high = 2 * band + digit;
    return band == absent() ? band : high == 0 ? 0 : (high - 1) % odd + 1;
  }

  int bandOf(BigInteger high) {
    return high.signum() == 0
        ? 0
        : high.subtract(BigInteger.ONE).mod(BigInteger.valueOf(odd)).intValue() + 1;
  }

  /** How much larger a heap is whose high part is larger by this multiple of the odd part. */
  long tokens(int rise) {
    return rise / odd * span;
  }

  /** The same, for the heaps with a high part and those of its band. */
  BigInteger offset(BigInteger high) {
    return high.subtract(BigInteger.valueOf(bandOf(high)))
        .divide(BigInteger.valueOf(odd))
        .multiply(BigInteger.valueOf(span));
  }

  /**
   * A bound on how far the high parts of three heaps can sum above or below that of a heap with as
   * many tokens, and some more.
   */
  int mostExcess(int taken) {
    LongSummaryStatistics drifts =
        IntStream.range(0, low.length)
            .filter(heap -> bandOfHeap[heap] >= 0)
            .mapToLong(heap -> (long) odd * heap - span * high(bandOfHeap[heap]))
            .summaryStatistics();
    return (int) ((3 * (drifts.getMax() - drifts.getMin()) + (long) odd * taken) / span);
  }

  /** The words that have been combined so far. */
  long work() {
    return work;
  }

  /**
   * The XORs of the low parts of three heaps, one from each band, that have so many tokens in all.
   */
  long[] sums(int first, int second, int third, long total) {
    work += none.length;
    if (total < 0 || total >= 3L * low.length) {
      return none;
    }
    long key = total << 24 | first << 16 | second << 8 | third;
    long[] set = sums.get(key);
    if (set == null) {
      set = third == absent() ? pairs(first, second, total) : triples(first, second, third, total);
      sums.put(key, set);
      // What is kept counts for more, which bounds the memory too.
      work += 64L * (set.length + 4);
    }
    return set;
  }

  private long[] pairs(int first, int second, long total) {
    long[] set = newSet();
    for (int heap : heaps[second]) {
      if (has(first, total - heap)) {
        int value = low[heap] ^ low[(int) total - heap];
        set[value >>> 6] |= 1L << value;
      }
    }
    work += heaps[second].length;
    return set;
  }

  private long[] triples(int first, int second, int third, long total) {
    long[] set = newSet();
    for (int at = 0; at < heaps[third].length && mex(set) < width(); at++) {
      int heap = heaps[third][at];
      long[] pairs = sums(first, second, absent(), total - heap);
      for (int word = 0; word < set.length; word++) {
        long bits = set[word] == -1 ? 0 : pairs[word ^ (low[heap] >>> 6)];
        for (int left = bits == 0 ? 0 : low[heap] & 63; left != 0; left &= left - 1) {
          long half = LOW_HALVES[Integer.numberOfTrailingZeros(left)];
          bits = (bits & half) << (left & -left) | (bits >>> (left & -left) & half);
        }
        set[word] |= bits;
      }
    }
    return set;
  }
}
