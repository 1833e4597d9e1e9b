package dev.nimbus.core.polyhedra;

import dev.nimbus.core.space.Box;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Counts the whole points of a polyhedron within a box, in fewer steps than they have rows. */
public final class PointCount {
  private final Box box;
  private final Polyhedron points;

  /** Those that share a constraint with another. The sizes of the others only multiply. */
  private final int[] tied;

  private final LoopNest nest;

  public PointCount(Polyhedron region, Box box) {
    this.box = box;
    points = region.and(Polyhedron.of(box));
    Polyhedron shared =
        points.only(
            each ->
                IntStream.range(0, box.axes()).filter(axis -> each.coefficient(axis) != 0).count()
                    > 1);
    tied =
        IntStream.range(0, box.axes())
            .filter(
                axis -> shared.constraints().stream().anyMatch(each -> each.coefficient(axis) != 0))
            .toArray();
    nest = LoopNest.of(points, tied, Polyhedron.ALL);
  }

  private boolean sumsRows() {
    return tied.length > 1 && nest.loops().get(tied.length - 1).hasUnitSteps();
  }

  /** About how many steps it takes. */
  public double steps() {
    return points.isEmpty()
        ? 0
        : LoopNest.of(points, ArrayUtils.addAll(tied, free()), Polyhedron.ALL)
            .estimate(Math.max(0, tied.length - (sumsRows() ? 2 : 1)));
  }

  private int[] free() {
    return ArrayUtils.removeElements(IntStream.range(0, box.axes()).toArray(), tied);
  }

  public long count() {
    if (points.isEmpty()) {
      return 0;
    }
    long[] count = {tied.length == 0 ? 1 : 0};
    if (sumsRows()) {
      new LoopNest(Polyhedron.ALL, nest.loops().subList(0, tied.length - 1))
          .runs(box, (point, length) -> count[0] += sumOfRows(point, length));
    } else if (tied.length > 0) {
      new LoopNest(Polyhedron.ALL, nest.loops()).runs(box, (point, length) -> count[0] += length);
    }
    for (int axis : free()) {
      Linear size = Linear.variable(axis);
      count[0] *= points.greatest(size).orElseThrow() - points.least(size).orElseThrow() + 1;
    }
    return count[0];
  }

  /**
   * The length of a row is concave along the next loop. So it is linear, and its sum an arithmetic
   * series, if its first step is as steep as its chord.
   */
  private long sumOfRows(long[] point, long rows) {
    int outer = tied[tied.length - 2];
    long from = point[outer];
    long first = length(point);
    if (rows == 1) {
      return first;
    }
    point[outer] = from + 1;
    long rise = length(point) - first;
    point[outer] = from + rows - 1;
    long last = length(point);
    if (last == first + rise * (rows - 1)) {
      return rows % 2 == 0 ? rows / 2 * (first + last) : (first + last) / 2 * rows;
    }
    point[outer] = from;
    long sum = sumOfRows(point, rows / 2);
    point[outer] = from + rows / 2;
    return sum + sumOfRows(point, rows - rows / 2);
  }

  /** With unit steps the outer loops are the exact shadow, so no row is empty. */
  private long length(long[] point) {
    LoopNest.Loop inner = nest.loops().get(tied.length - 1);
    return inner.last(point) - inner.first(point) + 1;
  }
}
