package dev.nimbus.family.chomp.solve;

import dev.nimbus.family.chomp.space.BarTile;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.Util;

/** The positions of a block that can move to a known P-position, one bit each. */
final class WinningBits {
  private static final int LONGEST_STENCIL = 1 << 10;

  /**
   * The offsets that raising equal rows adds, in table order. Listing them anew is mostly calls and
   * mispredicted branches.
   *
   * @param ends {@code ends[i]} of the offsets lengthen the first row by at most i
   */
  private record Stencil(int[] offsets, int[] ends) {}

  private final long[] words;
  private final int size;

  private final long[][] weights;
  private final long[] low;
  private final long[] high;
  private final long[] position;

  /** The block's nearest point to the P-position at hand, counted from {@link #low}. */
  private final int[] floor;

  /** {@code sums[axis]}: the weights of the floor before that axis. */
  private final long[] sums;

  /** The columns in which that P-position is below the block span these. */
  private int firstBelow;

  private int lastBelow;

  /** From this axis on, the floor is the block's own. */
  private int openFrom;

  /** By the first row, the last, and the floor of the last. */
  private final @Nullable Stencil[] @Nullable [] stencils;

  private int stencilRoom = 1 << 20;

  /** The array holds the P-position at hand, which is in this block or an earlier one. */
  WinningBits(BarTile tile, long[] position) {
    this.position = position;
    size = tile.size();
    words = new long[size / Long.SIZE + 1];

    low = tile.box().low();
    high = tile.box().high();
    weights = IntStream.range(0, low.length).mapToObj(tile::weights).toArray(long[][]::new);
    floor = new int[low.length];
    sums = new long[low.length + 1];
    stencils = new Stencil[low.length * low.length][];
  }

  void set(int offset) {
    words[offset >>> 6] |= 1L << offset;
  }

  /** The first unmarked offset from this one on, or -1. */
  int nextClear(int from) {
    int word = from >>> 6;
    long clear = ~words[word] & -1L << from;
    // The bit after the last position is never set.
    while (clear == 0) {
      clear = ~words[++word];
    }
    int offset = (word << 6) + Long.numberOfTrailingZeros(clear);
    return offset < size ? offset : -1;
  }

  /** Takes in a new P-position. */
  void start() {
    firstBelow = position.length;
    lastBelow = -1;
    openFrom = 0;
    for (int axis = 0; axis < position.length; axis++) {
      long above = position[axis] - low[axis];
      if (above < 0) {
        firstBelow = Math.min(firstBelow, axis);
        lastBelow = axis;
      }
      openFrom = above > 0 ? axis + 1 : openFrom;
      floor[axis] = (int) Math.max(above, 0);
      sums[axis + 1] = sums[axis] + weights[axis][floor[axis]];
    }
  }

  /** Marks what this block has of {@link Parents#raise}. A bar's rows stay within {@code most}. */
  void raise(int first, int last, long most) {
    if (first <= firstBelow && last >= lastBelow) {
      fill(first, last, most, sums[first] + sums[floor.length] - sums[last + 1]);
    }
  }

  private void fill(int axis, int last, long most, long base) {
    long[] weight = weights[axis];
    int from = floor[axis];
    int to = (int) (Math.min(most, high[axis]) - low[axis]);
    if (last == floor.length - 1 && axis + 1 >= openFrom) {
      if (from <= to) {
        Util.setBitmapRange(words, (int) (base + weight[from]), (int) (base + weight[to + 1]));
      }
    } else if (axis == last) {
      for (int v = from; v <= to; v++) {
        set((int) (base + weight[v]));
      }
    } else {
      for (int v = from + stamp(axis, last, to - from, (int) base); v <= to; v++) {
        fill(axis + 1, last, low[axis] + v, base + weight[v]);
      }
    }
  }

  /** Marks the first values of a row by a stencil, if there is one, and says how many. */
  private int stamp(int axis, int last, int longer, int base) {
    if (longer < 0 || position[axis] != position[last]) {
      return 0;
    }
    Stencil stencil = stencil(axis, last);
    int lengths = Math.min(longer + 1, stencil.ends.length - 1);
    int[] offsets = stencil.offsets;
    for (int i = 0, end = stencil.ends[lengths]; i < end; i++) {
      set(base + offsets[i]);
    }
    return lengths;
  }

  private Stencil stencil(int axis, int last) {
    @Nullable Stencil[] byFloor = stencils[axis * low.length + last];
    if (byFloor == null) {
      byFloor = new Stencil[weights[last].length];
      stencils[axis * low.length + last] = byFloor;
    }
    Stencil stencil = byFloor[floor[last]];
    if (stencil == null) {
      stencil = cut(axis, last);
      byFloor[floor[last]] = stencil;
    }
    return stencil;
  }

  private Stencil cut(int axis, int last) {
    IntArrayList offsets = new IntArrayList();
    IntArrayList ends = IntArrayList.of(0);
    for (int v = floor[axis]; v + 1 < weights[axis].length && stencilRoom > 0; v++) {
      list(axis + 1, last, low[axis] + v, weights[axis][v], offsets);
      if (offsets.size() > LONGEST_STENCIL) {
        break;
      }
      ends.add(offsets.size());
    }
    stencilRoom -= offsets.size();
    return new Stencil(offsets.toIntArray(), ends.toIntArray());
  }

  private void list(int axis, int last, long most, long base, IntArrayList offsets) {
    if (axis > last) {
      offsets.add((int) base);
      return;
    }
    for (int v = floor[axis];
        low[axis] + v <= Math.min(most, high[axis]) && offsets.size() <= LONGEST_STENCIL;
        v++) {
      list(axis + 1, last, low[axis] + v, base + weights[axis][v], offsets);
    }
  }
}
