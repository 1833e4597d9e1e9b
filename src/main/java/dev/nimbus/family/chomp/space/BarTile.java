package dev.nimbus.family.chomp.space;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;

/** The bars within a box, numbered so that an offset is a sum of one weight for each row. */
public final class BarTile implements Block {
  private final Box box;
  private final long[] low;

  /**
   * {@code [axis][v]}: the ways to fill this axis and the later ones, this with less than low + v.
   */
  private final long[][] weights;

  public BarTile(Box box) {
    this.box = box;

    low = box.low();
    weights = new long[box.axes()][];
    for (int axis = box.axes() - 1; axis >= 0; axis--) {
      long[] ways = new long[Math.toIntExact(Math.max(0, box.side(axis))) + 1];
      for (int v = 1; v < ways.length; v++) {
        ways[v] = ways[v - 1] + completions(axis + 1, low[axis] + v - 1);
      }
      weights[axis] = ways;
    }
  }

  private long completions(int axis, long previous) {
    if (axis == weights.length) {
      return 1;
    }
    int side = weights[axis].length - 1;
    return weights[axis][(int) Math.max(0, Math.min(previous - low[axis] + 1, side))];
  }

  public Box box() {
    return box;
  }

  /** The weight of each value of an axis, from its lowest to one past its highest. */
  public long[] weights(int axis) {
    return weights[axis];
  }

  long positions() {
    return weights[0][weights[0].length - 1];
  }

  @Override
  public int size() {
    return Math.toIntExact(positions());
  }

  @Override
  public int offsetOf(long[] position) {
    long offset = 0;
    for (int axis = 0; axis < weights.length; axis++) {
      offset += weights[axis][(int) (position[axis] - low[axis])];
    }
    return (int) offset;
  }

  /** It is quickest when the array holds a position near by, whose first columns can stay. */
  @Override
  public void positionAt(int offset, long[] position) {
    long rest = offset;
    int axis = 0;
    for (; axis < weights.length; axis++) {
      long[] ways = weights[axis];
      long v = position[axis] - low[axis];
      if (v < 0 || v >= ways.length - 1 || rest < ways[(int) v] || rest >= ways[(int) v + 1]) {
        break;
      }
      rest -= ways[(int) v];
    }
    for (; axis < weights.length; axis++) {
      long[] ways = weights[axis];
      int v = 0;
      // A binary search with no branch, as its turns cannot be predicted.
      for (int span = ways.length - 1; span > 1; span -= span >> 1) {
        v += (span >> 1) & (int) ((ways[v + (span >> 1)] - rest - 1) >> 63);
      }
      rest -= ways[v];
      position[axis] = low[axis] + v;
    }
  }

  @Override
  public int runFrom(long[] position) {
    int last = low.length - 1;
    long longest = Math.min(box.high()[last], last == 0 ? Long.MAX_VALUE : position[last - 1]);
    return (int) (longest - position[last] + 1);
  }
}
