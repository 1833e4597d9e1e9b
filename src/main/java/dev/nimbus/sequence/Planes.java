package dev.nimbus.sequence;

import dev.nimbus.mex.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One bit plane for each value of a window. A shifted plane shows, for 512 heaps at once, which of
 * them have an option of a given value by a given move. The densest planes are asked first, and the
 * last few heaps are searched one by one.
 */
final class Planes {
  static final int HEAPS = 512;

  private static final long EVEN_HEAPS = 0x5555555555555555L;

  private static final int FEW_HEAPS = 4;

  private final byte[] window;
  private final Prefix prefix;
  private final byte[][] planes;
  private final int[] densestFirst;
  private final int[][] distances;

  private final int greatest;

  /** The heaps whose value is above the one that is sought, and those that still lack it. */
  private final long[] above = new long[HEAPS / Long.SIZE];

  private final long[] lacking = new long[HEAPS / Long.SIZE];

  Planes(byte[] window, Prefix prefix, int limit) {
    this.window = window;
    this.prefix = prefix;
    distances = prefix.distancesByValue(limit);
    int count = window.length / 2;
    int[] heaps = new int[limit];
    for (int i = 0; i < count; i++) {
      heaps[Lanes.get(window, i)]++;
    }
    densestFirst = IntStream.range(0, limit).filter(value -> heaps[value] > 0).toArray();
    greatest = densestFirst[densestFirst.length - 1];
    IntArrays.quickSort(densestFirst, (a, b) -> heaps[b] - heaps[a]);
    byte[] empty = new byte[(count + HEAPS) / Byte.SIZE + 1];
    planes = new byte[limit][];
    Arrays.setAll(planes, value -> heaps[value] > 0 ? empty.clone() : empty);
    for (int i = 0; i < count; i++) {
      planes[Lanes.get(window, i)][i >>> 3] |= (byte) (1 << (i & 7));
    }
  }

  /**
   * The first of the heaps from this place on that is not seen to have an option of each rare value
   * below its own, or {@link #HEAPS}. The heap at this place has the parity of {@code parity}.
   */
  int firstDoubt(int place, Sparsity sparsity, long parity) {
    Arrays.fill(above, 0);
    int doubt = HEAPS;
    for (int value = greatest - 1; value >= 0; value--) {
      long rare =
          (sparsity.isRare(value, parity) ? EVEN_HEAPS : 0)
              | (sparsity.isRare(value, parity + 1) ? ~EVEN_HEAPS : 0);
      for (int word = 0; word < above.length; word++) {
        above[word] |= Lanes.word(planes[value + 1], place / Byte.SIZE + word * Long.BYTES);
        lacking[word] = above[word] & rare;
      }
      if (rare != 0) {
        askPlanes(value, place);
        doubt = Math.min(doubt, firstLacking(value, place));
      }
    }
    return doubt;
  }

  private void askPlanes(int value, int place) {
    int left = countLacking();
    for (int i = 0; i < densestFirst.length && left > FEW_HEAPS; i++) {
      int[] back = distances[value ^ densestFirst[i]];
      if (back.length > 0) {
        strike(planes[densestFirst[i]], place / Byte.SIZE, back);
        left = countLacking();
      }
    }
  }

  private void strike(byte[] plane, int place, int[] distances) {
    long a = 0;
    long b = 0;
    long c = 0;
    long d = 0;
    long e = 0;
    long f = 0;
    long g = 0;
    long h = 0;
    for (int back : distances) {
      int at = place - back;
      a |= Lanes.word(plane, at);
      h |= Lanes.word(plane, at + 56);
      b |= Lanes.word(plane, at + 8);
      c |= Lanes.word(plane, at + 16);
      d |= Lanes.word(plane, at + 24);
      e |= Lanes.word(plane, at + 32);
      f |= Lanes.word(plane, at + 40);
      g |= Lanes.word(plane, at + 48);
    }
    lacking[0] &= ~a;
    lacking[1] &= ~b;
    lacking[2] &= ~c;
    lacking[3] &= ~d;
    lacking[4] &= ~e;
    lacking[5] &= ~f;
    lacking[6] &= ~g;
    lacking[7] &= ~h;
  }

  private int countLacking() {
    int count = 0;
    for (long word : lacking) {
      count += Long.bitCount(word);
    }
    return count;
  }

  private int firstLacking(int value, int place) {
    for (int word = 0; word < lacking.length; word++) {
      for (long bits = lacking[word]; bits != 0; bits &= bits - 1) {
        int heap = (word << 6) + Long.numberOfTrailingZeros(bits);
        if (!prefix.reaches(window, place + heap, value)) {
          return heap;
        }
      }
    }
    return HEAPS;
  }
}
