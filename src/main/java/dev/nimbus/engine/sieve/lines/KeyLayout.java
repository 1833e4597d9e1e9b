package dev.nimbus.engine.sieve.lines;

import dev.nimbus.engine.recurrence.derive.Rows;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A position of a tile as one number: its heaps less the tile's corner, in fields of bits. The
 * fields of the short heaps and the top of the place's lie together, and tell the tile's blocks
 * apart.
 *
 * @param starts the lowest bit of each heap
 * @param widths the bits of each heap
 */
public record KeyLayout(int[] starts, int[] widths, int blockStart, int blockBits) {
  static KeyLayout of(Rows table, long[] shape) {
    int place = table.place();
    int[] widths =
        LongStream.of(SieveLayout.tileSides(table, shape)).mapToInt(KeyLayout::bitsFor).toArray();
    int[] starts = new int[widths.length];
    int next = widths[place];
    for (int heap : table.axes()) {
      starts[heap] = next;
      next += widths[heap];
    }
    int blockStart = Math.min(bitsFor(shape[place]), widths[place]);
    int shortBits = IntStream.of(table.shortHeaps()).map(heap -> widths[heap]).sum();
    return new KeyLayout(starts, widths, blockStart, widths[place] - blockStart + shortBits);
  }

  private static int bitsFor(long side) {
    return Long.SIZE - Long.numberOfLeadingZeros(side - 1);
  }

  public boolean fits() {
    return IntStream.of(widths).sum() < Long.SIZE && blockBits <= 12;
  }

  /** The same sum of a tile's corner is to be taken off it, and both may wrap around. */
  public long of(long[] position) {
    long key = 0;
    for (int heap = 0; heap < starts.length; heap++) {
      key += position[heap] << starts[heap];
    }
    return key;
  }

  void unpack(long[] keys, int count, int heap, long[] corner, long[] column) {
    long base = of(corner);
    long low = corner[heap];
    int start = starts[heap];
    long mask = (1L << widths[heap]) - 1;
    for (int i = 0; i < count; i++) {
      column[i] = (((keys[i] - base) >>> start) & mask) + low;
    }
  }
}
