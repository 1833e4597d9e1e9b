package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.space.Box;
import dev.nimbus.engine.linear.Differences;
import dev.nimbus.engine.linear.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Coordinates in whose lexicographic order every option comes before its position. Mostly they are
 * the heaps themselves. In Delete Nim either heap may grow, and they are (x + y, y).
 *
 * @param axes the coordinates, from the one that changes most slowly
 * @param coordinates each as a form of the heaps. It stands in the place of a heap that it has
 *     once.
 * @param heaps each as a form of the coordinates
 * @param box from 0
 */
public record SweepOrder(int[] axes, List<Linear> coordinates, List<Linear> heaps, Box box)
    implements Serializable {
  /** Along a heap with fewer sizes, rows would be mostly overhead. */
  private static final int SHORT_SIDE = 8;

  /** It chooses one coordinate at a time, which no move raises that the earlier ones left level. */
  static Optional<SweepOrder> find(List<Piece> pieces, Box table) {
    int count = table.axes();
    List<Integer> free = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    if (IntStream.range(0, count).noneMatch(Differences.of(count, pieces)::mayGrow)
        && table.side(count - 1) < SHORT_SIDE) {
      free.sort(Comparator.comparing(heap -> table.side(heap) >= SHORT_SIDE));
    }
    int[] axes = new int[count];
    Linear[] coordinates = new Linear[count];
    Differences level = Differences.of(count, pieces);
    for (int depth = 0; depth < count; depth++) {
      long[] weights = next(level, free).orElse(null);
      if (weights == null) {
        return Optional.empty();
      }
      axes[depth] = pivot(weights, free).orElseThrow();
      free.remove((Integer) axes[depth]);
      Linear sum = new Linear(weights, 0);
      coordinates[axes[depth]] = sum.plus(-sum.leastIn(table));
      level = level.keeping(weights);
    }
    return level.isEmpty() ? Optional.of(of(axes, List.of(coordinates), table)) : Optional.empty();
  }

  private static Optional<long[]> next(Differences level, List<Integer> free) {
    List<int[]> groups = free.stream().map(heap -> new int[] {heap}).toList();
    Predicate<long[]> serves =
        weights -> pivot(weights, free).isPresent() && level.lower(weights, 0);
    return level
        .first(groups, heap -> false, serves)
        .or(() -> level.first(groups, heap -> true, serves));
  }

  /** A heap that the coordinate has once, so that whole coordinates give whole heaps. */
  private static Optional<Integer> pivot(long[] weights, List<Integer> free) {
    return free.stream().filter(heap -> Math.abs(weights[heap]) == 1).findFirst();
  }

  private static SweepOrder of(int[] axes, List<Linear> coordinates, Box table) {
    List<Linear> heaps = new ArrayList<>(Linear.variables(axes.length));
    for (int depth = axes.length - 1; depth >= 0; depth--) {
      int axis = axes[depth];
      Linear others = coordinates.get(axis).without(axis).substitute(heaps);
      heaps.set(
          axis, Linear.variable(axis).minus(others).times(coordinates.get(axis).coefficient(axis)));
    }
    long[] high = coordinates.stream().mapToLong(each -> each.greatestIn(table)).toArray();
    return new SweepOrder(axes, coordinates, heaps, new Box(new long[axes.length], high));
  }

  /** The same options, in these coordinates. */
  Piece convert(Piece piece) {
    return piece
        .substitute(heaps)
        .mapParts(part -> coordinates.stream().map(each -> each.substitute(part)).toList());
  }

  /** Whether the coordinates are the heaps themselves. */
  public boolean isOfHeaps() {
    return IntStream.range(0, axes.length)
        .allMatch(axis -> coordinates.get(axis).equals(Linear.variable(axis)));
  }

  /** The coordinate along which rows run. */
  public int rowAxis() {
    return axes[axes.length - 1];
  }

  /** 1 if the vector points to later positions, -1 if to earlier ones, and 0 if it is 0. */
  int sign(long[] vector) {
    return IntStream.of(axes)
        .map(axis -> Long.signum(vector[axis]))
        .filter(sign -> sign != 0)
        .findFirst()
        .orElse(0);
  }

  public long[] heapsAt(long[] point) {
    return heaps.stream().mapToLong(heap -> heap.at(point)).toArray();
  }
}
