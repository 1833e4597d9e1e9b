package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.core.polyhedra.Linear;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the values at evenly spaced points, and looks for a page only when it has left one. */
public final class PageCursor {
  private final Pages pages;
  private final long[] step;
  private final long[] point;
  private final int stride;
  private int[] page = {};
  private int offset;
  private int left;

  public PageCursor(Pages pages, long[] step) {
    this.pages = pages;
    this.step = step;
    point = new long[step.length];
    int[] steps = pages.grid().offsetSteps();
    // It may overflow only if the step is longer than a page, and is then not used.
    stride = (int) IntStream.range(0, step.length).mapToLong(i -> step[i] * steps[i]).sum();
  }

  /** Starts afresh. The caller fills the result with the first point. */
  public long[] start() {
    left = 0;
    return point;
  }

  public int next() {
    if (left == 0) {
      turnPage();
    }
    left--;
    offset += stride;
    return page[offset - stride];
  }

  /** Fills a range of values. Number 0 is at the point that has these forms of a position. */
  public void copy(List<Linear> coordinates, long[] position, long[] values, int from, int to) {
    for (int axis = 0; axis < point.length; axis++) {
      point[axis] = coordinates.get(axis).at(position) + from * step[axis];
    }
    for (int done = from; done < to; done += left) {
      turnPage();
      left = Math.min(left, to - done);
      copy(page, offset, values, done, left);
    }
  }

  private void copy(int[] from, int first, long[] to, int at, int count) {
    // The JIT needs a constant stride to drop its tests of the index.
    for (int i = 0; stride == 1 && i < count; i++) {
      to[at + i] = from[first + i];
    }
    for (int i = 0, next = first; stride != 1 && i < count; i++, next += stride) {
      to[at + i] = from[next];
    }
  }

  private void turnPage() {
    PageGrid grid = pages.grid();
    page = pages.page(grid.pageOf(point));
    offset = grid.offsetOf(point);
    long count = Integer.MAX_VALUE;
    for (int axis = 0; axis < step.length; axis++) {
      if (step[axis] != 0) {
        int side = grid.sides()[axis];
        int within = (int) point[axis] % side;
        count = Math.min(count, (step[axis] > 0 ? side - 1 - within : -within) / step[axis] + 1);
      }
    }
    left = (int) count;
    for (int axis = 0; axis < step.length; axis++) {
      point[axis] += count * step[axis];
    }
  }
}
