package dev.nimbus.family.heaps.space;

import dev.nimbus.core.space.Numbering;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * The index of some heaps is a sum of one term for each. Where it can, a term interleaves the low
 * bits of its heap with those of the others (Morton 1966). Options along a column or a diagonal
 * then share cache lines and pages, as those along a row do, which halves their time.
 *
 * @param terms for each heap in turn, those of {@code longest} sizes; or none, for plain strides
 * @param limits how many sizes each heap of an option may have
 */
record HeapNumbering(
    HeapSpace space,
    long smallest,
    long[] sides,
    long ordinals,
    long size,
    int longest,
    int[] terms,
    long[] limits)
    implements Numbering {
  /** So many entries fill a page of memory, or two. */
  private static final int INTERLEAVED_BITS = 12;

  /** A side is rounded up to a whole number of cells, and so must have many. */
  private static final int FEWEST_CELLS = 16;

  private static final int MOST_TERMS = 1 << 18;

  static Numbering of(HeapSpace space) {
    long[] sides = space.box().sides();
    long smallest = space.box().low()[0];
    long longest = LongStream.of(sides).max().orElseThrow();
    long[] limits = new long[sides.length];
    if (sides.length == 2 && sides[0] >= PairNumbering.STRIP * FEWEST_CELLS) {
      return new PairNumbering(space, smallest, sides[0], sides[1], limits);
    }
    if (longest * sides.length > MOST_TERMS || space.size() > 1 << 30) {
      return new HeapNumbering(
          space, smallest, sides, space.size(), space.size(), 0, new int[0], limits);
    }
    int[] terms = new int[(int) longest * sides.length];
    int[] lowBits = new int[sides.length];
    int bits = 0;
    for (int turn = 0; turn < INTERLEAVED_BITS * sides.length && bits < INTERLEAVED_BITS; turn++) {
      int heap = sides.length - 1 - turn % sides.length;
      if ((sides[heap] >> (lowBits[heap] + 1)) >= FEWEST_CELLS) {
        for (int size = 0; size < sides[heap]; size++) {
          terms[heap * (int) longest + size] |= (size >> lowBits[heap] & 1) << bits;
        }
        lowBits[heap]++;
        bits++;
      }
    }
    long stride = 1L << bits;
    for (int heap = sides.length - 1; heap >= 0; heap--) {
      for (int size = 0; size < sides[heap]; size++) {
        terms[heap * (int) longest + size] += Math.toIntExact((size >> lowBits[heap]) * stride);
      }
      stride *= ((sides[heap] - 1) >> lowBits[heap]) + 1;
    }
    return new HeapNumbering(
        space, smallest, sides, space.size(), stride, (int) longest, terms, limits);
  }

  @Override
  public Drift drift() {
    return space.drift();
  }

  @Override
  public long indexOf(long[] position) {
    long index = 0;
    for (int heap = 0; heap < position.length; heap++) {
      index = with(index, heap, position[heap] - smallest);
    }
    return index;
  }

  private long with(long index, int heap, long tokens) {
    return longest == 0
        ? index * sides[heap] + tokens
        : (int) index + terms[heap * longest + (int) tokens];
  }

  @Override
  public void start(long[] position) {
    for (int heap = 0; heap < limits.length; heap++) {
      limits[heap] = space.mayGrow(heap) ? sides[heap] : position[heap] - smallest + 1;
    }
  }

  /** The loop runs to the option's length, which the JIT knows, so it can drop a varargs array. */
  @Override
  public long indexOfOption(long[] option) {
    Numbering.require(option.length == limits.length);
    long index = 0;
    for (int heap = 0; heap < option.length; heap++) {
      index = with(index, heap, Objects.checkIndex(option[heap] - smallest, limits[heap]));
    }
    return index;
  }

  @Override
  public boolean positionAt(long ordinal, long[] position) {
    long rest = ordinal;
    for (int heap = sides.length - 1; heap > 0; heap--) {
      position[heap] = smallest + rest % sides[heap];
      rest /= sides[heap];
    }
    position[0] = smallest + rest;
    return true;
  }
}
