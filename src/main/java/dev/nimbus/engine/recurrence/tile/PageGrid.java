package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.recurrence.derive.SweepOrder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The box of a sweep, cut into pages: small boxes of values, each in one array. A page lies within
 * one tile, and is what tiles read of each other.
 *
 * @param sides of a page
 * @param pageSteps how the number of a page rises with each coordinate's page
 * @param offsetSteps how the offset in a page rises with each coordinate
 * @param cells the length of its array
 */
public record PageGrid(Box box, int[] sides, long[] pageSteps, int[] offsetSteps, int cells) {
  private static final int MOST_BITS = 18;

  /** In values. */
  private static final int CACHE_LINE = 16;

  /** Rows get so many bits before the other coordinates get any. */
  private static final int ROW_BITS = 6;

  static PageGrid of(SweepOrder order, long[] tile) {
    int[] axes = order.axes();
    long[] usual = usualSides(order);
    int[] sides = new int[axes.length];
    long[] pageSteps = new long[axes.length];
    int[] offsetSteps = new int[axes.length];
    long pages = 1;
    int cells = 1;
    for (int depth = axes.length - 1; depth >= 0; depth--) {
      int axis = axes[depth];
      sides[axis] =
          (int)
              (tile[axis] >= order.box().side(axis)
                  ? usual[axis]
                  : divisor(tile[axis], usual[axis]));
      pageSteps[axis] = pages;
      offsetSteps[axis] = cells;
      pages *= (order.box().side(axis) - 1) / sides[axis] + 1;
      // Rows an odd number of cache lines apart, or a column would compete for one place there.
      cells *=
          cells == 1 && depth > 0 && sides[axis] % (4 * CACHE_LINE) == 0
              ? sides[axis] + CACHE_LINE
              : sides[axis];
    }
    return new PageGrid(order.box(), sides, pageSteps, offsetSteps, cells);
  }

  /** About half of a side, as a number that has divisors of every size. */
  public static long half(long side) {
    long unit = Math.max(1, Long.highestOneBit(side / 2) / 8);
    return ((side + 1) / 2 + unit - 1) / unit * unit;
  }

  private static long divisor(long side, long most) {
    long power = Math.min(Long.lowestOneBit(side), Long.highestOneBit(most));
    long divisor = Math.min(side, most);
    while (side % divisor != 0) {
      divisor--;
    }
    return 2 * power > divisor ? power : divisor;
  }

  /** Powers of two, which divide quickly, unless they would leave much of the last page empty. */
  private static long[] usualSides(SweepOrder order) {
    int[] axes = order.axes();
    long[] sides = new long[axes.length];
    Arrays.fill(sides, 1);
    int bits = 0;
    for (int turn = -ROW_BITS; bits < MOST_BITS && turn < MOST_BITS * axes.length; turn++) {
      int axis = axes[axes.length - 1 - Math.max(turn, 0) % axes.length];
      boolean hadItsShare = axis == order.rowAxis() && turn >= 0 && turn / axes.length < ROW_BITS;
      if (!hadItsShare && sides[axis] < order.box().side(axis)) {
        sides[axis] *= 2;
        bits++;
      }
    }
    for (int axis = 0; axis < axes.length; axis++) {
      long pages = (order.box().side(axis) - 1) / sides[axis] + 1;
      sides[axis] = pages > 6 ? sides[axis] : (order.box().side(axis) - 1) / pages + 1;
    }
    return sides;
  }

  public double pages() {
    return IntStream.range(0, sides.length).mapToDouble(this::across).reduce(1, (a, b) -> a * b);
  }

  /** How many pages there are along a coordinate. */
  public long across(int axis) {
    return (box.side(axis) - 1) / sides[axis] + 1;
  }

  int pageOf(long[] point) {
    long page = 0;
    for (int axis = 0; axis < sides.length; axis++) {
      page += (int) point[axis] / sides[axis] * pageSteps[axis];
    }
    return (int) page;
  }

  int offsetOf(long[] point) {
    int offset = 0;
    for (int axis = 0; axis < sides.length; axis++) {
      offset += (int) point[axis] % sides[axis] * offsetSteps[axis];
    }
    return offset;
  }

  /** The least point of a page. */
  long[] corner(int page) {
    long[] corner = new long[sides.length];
    Arrays.setAll(corner, axis -> page / pageSteps[axis] % across(axis) * sides[axis]);
    return corner;
  }
}
