package dev.nimbus.family.heaps.space;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.SortedTile;
import dev.nimbus.game.HeapGame;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * The index of sorted heaps is a sum of one weight for each.
 *
 * @param weights for each heap in turn, those of {@code longest} sizes; a size that the heap cannot
 *     have has one that makes any sum negative
 * @param limits how many sizes each heap of an option may have
 */
record SortedNumbering(
    HeapSpace space,
    Block whole,
    long smallest,
    int longest,
    long[] weights,
    long[] limits,
    int[] sorted)
    implements Numbering {
  /** So many heaps are sorted in registers. */
  private static final int FEW = 4;

  private static final long OUTSIDE = Long.MIN_VALUE / HeapGame.MOST_HEAPS / 2;

  static SortedNumbering of(HeapSpace space) {
    long[] high = LongStream.of(space.box().sides()).map(side -> side - 1).toArray();
    MonotoneTuples tuples = new MonotoneTuples(high, true);
    int longest = (int) high[high.length - 1] + 1;
    long[] weights = new long[high.length * longest];
    Arrays.fill(weights, OUTSIDE);
    for (int heap = 0; heap < high.length; heap++) {
      System.arraycopy(tuples.weights(heap), 0, weights, heap * longest, (int) high[heap] + 1);
    }
    return new SortedNumbering(
        space,
        new SortedTile(space.box()),
        space.box().low()[0],
        longest,
        weights,
        new long[high.length],
        new int[high.length]);
  }

  @Override
  public long size() {
    return whole.size();
  }

  @Override
  public Drift drift() {
    return space.drift();
  }

  @Override
  public long indexOf(long[] position) {
    long index = 0;
    for (int heap = 0; heap < position.length; heap++) {
      index += weight(heap, (int) (position[heap] - smallest));
    }
    return index;
  }

  private long weight(int heap, int size) {
    return weights[heap * longest + size];
  }

  @Override
  public void start(long[] position) {
    for (int heap = 0; heap < limits.length; heap++) {
      limits[heap] = space.mayGrow(heap) ? longest : position[heap] - smallest + 1;
    }
  }

  @Override
  public long indexOfOption(long[] option) {
    Numbering.require(option.length == limits.length);
    long index = option.length <= FEW ? ofFew(option) : ofMany(option);
    Numbering.require(index >= 0);
    return index;
  }

  private int sizeOf(long[] option, int heap) {
    return (int) Objects.checkIndex(option[heap] - smallest, limits[heap]);
  }

  /** By a sorting network, which has no branch to mispredict. */
  private long ofFew(long[] option) {
    int first = Math.min(sizeOf(option, 0), sizeOf(option, 1));
    int second = Math.max(sizeOf(option, 0), sizeOf(option, 1));
    if (option.length == 2) {
      return weight(0, first) + second;
    }
    int third = sizeOf(option, 2);
    if (option.length == 3) {
      return weight(0, Math.min(first, third))
          + weight(1, Math.max(first, Math.min(second, third)))
          + Math.max(second, third);
    }
    int lower = Math.min(third, sizeOf(option, 3));
    int upper = Math.max(third, sizeOf(option, 3));
    int left = Math.max(first, lower);
    int right = Math.min(second, upper);
    return weight(0, Math.min(first, lower))
        + weight(1, Math.min(left, right))
        + weight(2, Math.max(left, right))
        + Math.max(second, upper);
  }

  /** By insertion, since an option is nearly sorted already. */
  private long ofMany(long[] option) {
    for (int heap = 0; heap < option.length; heap++) {
      int size = sizeOf(option, heap);
      int at = heap;
      for (; at > 0 && sorted[at - 1] > size; at--) {
        sorted[at] = sorted[at - 1];
      }
      sorted[at] = size;
    }
    long index = 0;
    for (int heap = 0; heap < option.length; heap++) {
      index += weight(heap, sorted[heap]);
    }
    return index;
  }

  @Override
  public boolean positionAt(long ordinal, long[] position) {
    whole.positionAt((int) ordinal, position);
    return true;
  }
}
