package dev.nimbus.engine.recurrence.check;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.Pages;
import dev.nimbus.game.Options;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Reads the values of the moves that have no recurrence, from the game's own list of options. */
final class LoopedOptions implements Options {
  private final Sweep sweep;
  private final Pages pages;
  private final IntArrayList values;
  private final int[] moves;
  private final int[] sorted;
  private final long[] position;
  private final long[] stored;
  private final long[] option;
  private long[] point = {};
  private int sum;

  LoopedOptions(Sweep sweep, Pages pages, IntArrayList values) {
    this.sweep = sweep;
    this.pages = pages;
    this.values = values;
    moves = new IntArrayList(sweep.looped()).toIntArray();
    sorted = sweep.sorted();
    position = new long[sweep.axes()];
    stored = new long[sweep.axes()];
    option = new long[sweep.axes()];
  }

  /** Adds them to the values. */
  void read(long[] at) {
    point = at;
    for (int move : moves) {
      for (int heap = 0; heap < position.length; heap++) {
        position[heap] = sweep.order().heaps().get(heap).at(point);
      }
      sweep.game().options(move, position, this);
    }
  }

  @Override
  public void addPart(long... part) {
    System.arraycopy(part, 0, stored, 0, stored.length);
    Tuples.sort(stored, sorted);
    int comparison = 0;
    for (int axis : sweep.order().axes()) {
      option[axis] = sweep.order().coordinates().get(axis).at(stored);
      comparison = comparison == 0 ? Long.compare(option[axis], point[axis]) : comparison;
      if (sweep.canCut(axis) && option[axis] > point[axis]) {
        throw sweep.brokenAt(point);
      }
    }
    if (comparison >= 0 || !sweep.table().contains(stored)) {
      throw sweep.brokenAt(point);
    }
    sum ^= pages.get(option);
  }

  @Override
  public void add(long... last) {
    addPart(last);
    values.add(sum);
    sum = 0;
  }
}
