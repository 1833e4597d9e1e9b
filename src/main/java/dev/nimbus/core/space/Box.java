package dev.nimbus.core.space;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The points between two corners, both included. Its order is lexicographic, as a table's is. */
public record Box(long[] low, long[] high) implements Serializable {
  public int axes() {
    return low.length;
  }

  public long side(int axis) {
    return high[axis] - low[axis] + 1;
  }

  public long[] sides() {
    return IntStream.range(0, axes()).mapToLong(this::side).toArray();
  }

  public boolean isEmpty() {
    for (int axis = 0; axis < axes(); axis++) {
      if (low[axis] > high[axis]) {
        return true;
      }
    }
    return false;
  }

  public BigInteger volume() {
    return LongStream.of(sides())
        .mapToObj(BigInteger::valueOf)
        .reduce(BigInteger.ONE, BigInteger::multiply);
  }

  public boolean contains(long[] point) {
    for (int axis = 0; axis < low.length; axis++) {
      if (point[axis] < low[axis] || point[axis] > high[axis]) {
        return false;
      }
    }
    return true;
  }

  public Box shifted(long[] vector, int times) {
    Box box = new Box(low.clone(), high.clone());
    for (int axis = 0; axis < axes(); axis++) {
      box.low[axis] += times * vector[axis];
      box.high[axis] += times * vector[axis];
    }
    return box;
  }

  public Box intersection(Box other) {
    Box box = new Box(new long[axes()], new long[axes()]);
    for (int axis = 0; axis < axes(); axis++) {
      box.low[axis] = Math.max(low[axis], other.low[axis]);
      box.high[axis] = Math.min(high[axis], other.high[axis]);
    }
    return box;
  }

  public Box withoutLastAxis() {
    return new Box(Arrays.copyOf(low, axes() - 1), Arrays.copyOf(high, axes() - 1));
  }

  /** Moves to the next point, or back to the first and returns false after the last. */
  public boolean next(long[] point) {
    return advance(point, axes() - 1);
  }

  /** The same for rows, which run along the last axis. The last coordinate is left alone. */
  public boolean nextRow(long[] point) {
    return advance(point, axes() - 2);
  }

  private boolean advance(long[] point, int fastestAxis) {
    for (int axis = fastestAxis; axis >= 0; axis--) {
      if (point[axis] < high[axis]) {
        point[axis]++;
        return true;
      }
      point[axis] = low[axis];
    }
    return false;
  }

  /** The greatest coordinate of any point. */
  public long largest() {
    return LongStream.of(high).max().orElseThrow();
  }
}
