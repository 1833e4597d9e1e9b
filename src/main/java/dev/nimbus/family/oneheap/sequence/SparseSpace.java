package dev.nimbus.family.oneheap.sequence;

import java.io.Serializable;

/**
 * Divides the heaps of a splitting game into rare and common ones, by the parity of some bits of
 * their values. Two heaps of the same kind add up to a rare value, so a split has a common value
 * only if one of its heaps is rare. That holds for any mask; a good one just has few rare heaps.
 * The idea is from Berlekamp, Conway and Guy, Winning Ways, chapter 4.
 *
 * @param mask picks bits of a {@link #key}, so the heap's own parity may be one of them
 * @param shift the parity of the tokens that a split takes
 */
public record SparseSpace(int mask, int shift) implements Serializable {
  /** Calls every heap rare. */
  public static final SparseSpace NONE = new SparseSpace(0, 0);

  static int key(long value, long heap) {
    return (int) (value << 1 | (heap & 1));
  }

  public boolean isSparse() {
    return mask != 0;
  }

  public boolean isRare(long value, long heap) {
    return (Integer.bitCount(key(value, heap + shift) & mask) & 1) == 0;
  }
}
