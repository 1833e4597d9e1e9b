package dev.nimbus.family.chomp.solve;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.family.chomp.unmoves.ForwardedLosses;

/** Refers a P-position to each block that raising some of its columns reaches. */
final class ParentBlocks {
  private final ForwardedLosses forwarded;
  private final long home;

  private final long[] sides;

  /** Where the home tile starts, on each axis. */
  private final long[] starts;

  /** What a step along each axis adds to a block's id. */
  private final long[] strides;

  /** The first axis from each one on that is cut. */
  private final int[] nextCut;

  ParentBlocks(Plan plan, long home, ForwardedLosses forwarded) {
    this.forwarded = forwarded;
    this.home = home;
    Box box = plan.problem().space().box();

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
    long block = from;
    for (long start = starts[axis]; start <= most; start += sides[axis], block += strides[axis]) {
      if (nextCut[axis + 1] <= last) {
        refer(offset, nextCut[axis + 1], last, Math.min(most, start + sides[axis] - 1), block);
      } else {
        forwarded.refer(offset, block);
      }
    }
  }
}
