package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.space.Box;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Numbers the lines of one step through a tile. A point is taken back along its line to the tile's
 * edge in one coordinate, and the number is the place of the point that it reaches there.
 *
 * @param lead that coordinate: the one that a line crosses in the fewest steps
 * @param step turned, if need be, so that it raises the lead
 * @param ends the box of those points, from the tile's least corner
 * @param number as a form of a point's offset from that corner
 */
public record LineNumbering(int lead, long[] step, Box ends, Linear number) {
  public static LineNumbering of(long[] forward, long[] shape) {
    int lead =
        IntStream.range(0, shape.length)
            .boxed()
            .max(Comparator.comparingDouble(axis -> Math.abs(forward[axis]) / (double) shape[axis]))
            .orElseThrow();
    return along(lead, forward, shape);
  }

  public static LineNumbering along(int lead, long[] forward, long[] shape) {
    long[] step = LongStream.of(forward).map(each -> each * Long.signum(forward[lead])).toArray();
    long steps = (shape[lead] - 1) / step[lead];
    Box ends = new Box(new long[shape.length], new long[shape.length]);
    long[] places = new long[shape.length];
    long place = 1;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      ends.low()[axis] = axis == lead ? 0 : Math.min(0, -steps * step[axis]);
      ends.high()[axis] =
          axis == lead
              ? Math.min(step[lead], shape[lead]) - 1
              : shape[axis] - 1 + Math.max(0, -steps * step[axis]);
      places[axis] = place;
      place *= ends.side(axis);
    }
    Linear number = new Linear(places, 0);
    return new LineNumbering(lead, step, ends, number.plus(-number.along(ends.low())));
  }

  public double count() {
    return ends.volume().doubleValue();
  }

  /** What a step back takes off the number. */
  public long perStep() {
    return number.along(step);
  }

  /** Of the line through a point of the tile that has this least corner. */
  public int of(long[] point, long[] corner, long[] scratch) {
    long steps =
        step[lead] == 1 ? point[lead] - corner[lead] : (point[lead] - corner[lead]) / step[lead];
    for (int axis = 0; axis < step.length; axis++) {
      scratch[axis] = point[axis] - corner[axis] - steps * step[axis];
    }
    return (int) number.at(scratch);
  }

  /** Some point of a line, which need not be in the tile. */
  long[] pointOf(int line, long[] corner) {
    long[] point = new long[step.length];
    long rest = line;
    for (int axis = point.length - 1; axis >= 0; axis--) {
      point[axis] = corner[axis] + ends.low()[axis] + rest % ends.side(axis);
      rest /= ends.side(axis);
    }
    return point;
  }
}
