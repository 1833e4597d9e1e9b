package dev.nimbus.family.oneheap.sequence;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.stream.IntStream;

/** Counts the heaps of a sequence by value and parity, to find its {@link SparseSpace}. */
public final class ValueCounts {
  /** Higher bits are left out of every mask. */
  private static final int MOST_KEYS = 1 << 17;

  /** With more rare heaps than one in so many, trying every split is quicker. */
  private static final int SPARSE = 8;

  private long[] counts = new long[16];
  private long size;
  private long greatest;

  /** Takes the next heaps, from {@code first} on. */
  public void add(long first, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      if (values[i] > greatest) {
        greatest = values[i];
        counts =
            LongArrays.ensureCapacity(
                counts, (int) Math.min(4 * Long.highestOneBit(greatest), MOST_KEYS));
      }
      counts[SparseSpace.key(values[i], first + i) & (counts.length - 1)]++;
    }
    size += count;
  }

  public long size() {
    return size;
  }

  public long greatest() {
    return greatest;
  }

  public long rare(SparseSpace sparsity) {
    return IntStream.range(0, counts.length)
        .filter(key -> sparsity.isRare(key >> 1, key & 1))
        .mapToLong(key -> counts[key])
        .sum();
  }

  /**
   * The mask with the fewest rare heaps, by a Walsh-Hadamard transform, or {@link SparseSpace#NONE}
   * if none has few.
   *
   * @param amounts what splits may take; heap parity can count only if they all have the same
   */
  public SparseSpace sparsest(int[] amounts) {
    long[] excess = counts.clone();
    for (int step = 1; step < excess.length; step *= 2) {
      for (int i = 0; i < excess.length; i++) {
        if ((i & step) == 0) {
          excess[i] += excess[i + step];
          excess[i + step] = excess[i] - 2 * excess[i + step];
        }
      }
    }
    int shift = amounts[0] & 1;
    int stride = IntStream.of(amounts).allMatch(amount -> (amount & 1) == shift) ? 1 : 2;
    int best = 0;
    for (int mask = 0; mask < excess.length; mask += stride) {
      excess[mask] *= (mask & shift) == 0 ? 1 : -1;
      best = excess[mask] < excess[best] ? mask : best;
    }
    SparseSpace sparsity = new SparseSpace(best, best & shift);
    return rare(sparsity) <= size / SPARSE ? sparsity : SparseSpace.NONE;
  }
}
