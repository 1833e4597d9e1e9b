package dev.nimbus.kernel;

import dev.nimbus.exchange.Referrals;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.BarSpace;
import dev.nimbus.space.Box;

/** Refers a P-position to each block that raising some of its columns reaches. */
final class Recipients {
  private final Referrals referrals;
  private final long home;
  private final boolean descending;
  private final long[] high;
  private final long[] sides;

  /** Where the home tile starts, on each axis. */
  private final long[] starts;

  /** What a step along each axis adds to a block's id. */
  private final long[] strides;

  /** The first axis from each one on that is cut. */
  private final int[] nextCut;

  Recipients(Plan plan, long home, Referrals referrals) {
    this.referrals = referrals;
    this.home = home;
    Box box = plan.problem().space().box();
    descending = plan.problem().space() instanceof BarSpace;
    high = box.high();
    sides = plan.shape();
    starts = new long[box.axes()];
    strides = new long[box.axes()];
    nextCut = new int[box.axes() + 1];
    nextCut[box.axes()] = box.axes();
    long stride = 1;
    for (int axis = box.axes() - 1; axis >= 0; axis--) {
      long tiles = (box.side(axis) - 1) / sides[axis] + 1;
      starts[axis] = box.low()[axis] + home / stride % tiles * sides[axis];
      strides[axis] = stride;
      nextCut[axis] = tiles > 1 ? axis : nextCut[axis + 1];
      stride *= tiles;
    }
  }

  void refer(int offset, int first, int last, long most) {
    if (nextCut[first] <= last) {
      refer(offset, nextCut[first], last, most, home);
    }
  }

  private void refer(int offset, int axis, int last, long most, long from) {
    long top = descending ? most : high[axis];
    long block = from;
    for (long start = starts[axis]; start <= top; start += sides[axis], block += strides[axis]) {
      if (nextCut[axis + 1] <= last) {
        refer(offset, nextCut[axis + 1], last, Math.min(most, start + sides[axis] - 1), block);
      } else {
        referrals.refer(offset, block);
      }
    }
  }
}
