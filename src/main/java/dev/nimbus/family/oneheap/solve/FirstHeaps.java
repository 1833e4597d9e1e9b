package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.stream.Stream;

/**
 * The first heaps, among which a confirmation seeks the smaller half of a split.
 *
 * @param backward their values as {@link PackedShorts}, from the last heap down to heap 1
 */
record FirstHeaps(Digits digits, byte[] backward) implements Serializable {
  /** Moves that leave the same value tend to fail the same heaps, so more would add little. */
  private static final int MOVES_A_VALUE = 16;

  private static final int STRIDE = 8;
  private static final long TOP_BITS = PackedShorts.EACH << 15;

  /** Up to so many heaps, but none that could be the larger half of a heap after the sequence. */
  static FirstHeaps of(Digits digits, ValueSequence sequence, int wanted) {
    int heaps = (int) Math.min(wanted, (sequence.size() - digits.last()) / 2 - Long.SIZE) & -STRIDE;
    byte[] backward = new byte[2 * heaps];
    for (int heap = 1; heap <= heaps; heap++) {
      PackedShorts.set(backward, heaps - heap, sequence.get(heap));
    }
    return new FirstHeaps(digits, backward);
  }

  private int heaps() {
    return backward.length / 2;
  }

  /** How far back the larger halves lie, in whole words of a bit plane. */
  int lead() {
    return (heaps() + digits.last() + 63) & -Long.SIZE;
  }

  /**
   * For each value x, some distances d for which x XOR the value d back is that of an option. They
   * are multiples of 8, and counted in eights, so that a plane is shifted by whole bytes.
   */
  int[][] distancesByValue(int limit) {
    IntArrayList[] lists =
        Stream.generate(IntArrayList::new).limit(limit).toArray(IntArrayList[]::new);
    for (int back = 1; back * Byte.SIZE <= heaps(); back++) {
      for (int amount : digits.pairs()) {
        int heap = back * Byte.SIZE - amount;
        IntArrayList list = heap > 0 ? lists[PackedShorts.get(backward, heaps() - heap)] : null;
        if (list != null && list.size() < MOVES_A_VALUE) {
          list.add(back);
        }
      }
    }
    return Stream.of(lists).map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  /** Whether the heap at this place of a window is seen to have an option of this value. */
  boolean reaches(byte[] window, int at, int value) {
    for (int amount : digits.singles()) {
      if (PackedShorts.get(window, at - amount) == value) {
        return true;
      }
    }
    byte[] small = backward;
    long wanted = value * PackedShorts.EACH;
    for (int amount : digits.pairs()) {
      int across = at - amount - heaps();
      for (int i = heaps() - STRIDE; i >= 0; i -= STRIDE) {
        long low = PackedShorts.four(small, i) ^ PackedShorts.four(window, across + i) ^ wanted;
        long high =
            PackedShorts.four(small, i + 4) ^ PackedShorts.four(window, across + i + 4) ^ wanted;
        // Values leave the top bit of a lane clear, so only a zero can borrow it.
        if ((((low - PackedShorts.EACH) | (high - PackedShorts.EACH)) & TOP_BITS) != 0) {
          return true;
        }
      }
    }
    return false;
  }
}
