package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A table as rows along one heap, whose size is a position's place in its row.
 *
 * @param place that heap
 * @param shortHeaps others that have only a few sizes, such as a count of passes
 * @param longHeaps all the others
 * @param hull the positions
 * @param rows their shadow on the other heaps
 */
public record Rows(
    Box box, int place, int[] shortHeaps, int[] longHeaps, Polyhedron hull, Polyhedron rows)
    implements Serializable {
  private static final int SHORT_SIDE = 8;
  private static final int MOST_SHORT_ROWS = 64;

  /** Rows run along the last long heap, so that they come in the table's order. */
  public static Rows of(Box box, Polyhedron positions) {
    int[] few =
        IntStream.range(0, box.axes()).filter(heap -> box.side(heap) < SHORT_SIDE).toArray();
    boolean areApart =
        few.length < box.axes()
            && IntStream.of(few).mapToDouble(box::side).reduce(1, (a, b) -> a * b)
                <= MOST_SHORT_ROWS;
    int[] shortHeaps = areApart ? few : new int[0];
    int[] others = ArrayUtils.removeElements(IntStream.range(0, box.axes()).toArray(), shortHeaps);
    int place = others[others.length - 1];
    Polyhedron hull = positions.and(Polyhedron.of(box));
    return new Rows(
        box,
        place,
        shortHeaps,
        Arrays.copyOf(others, others.length - 1),
        hull,
        hull.without(place));
  }

  /** The heaps that tell rows apart, from the one that changes most slowly in a sweep. */
  public int[] axes() {
    return ArrayUtils.addAll(shortHeaps, longHeaps);
  }

  /** The last of those. */
  public int fastest() {
    return longHeaps.length > 0
        ? longHeaps[longHeaps.length - 1]
        : shortHeaps[shortHeaps.length - 1];
  }

  /** Loops over those rows that are in a region. */
  public LoopNest loops(Polyhedron region) {
    return LoopNest.of(rows.and(region), axes(), Polyhedron.ALL);
  }

  /** The loop over the places of a row. */
  public LoopNest.Loop places() {
    return LoopNest.of(hull, new int[] {place}, rows).loops().get(0);
  }

  /** About how many sizes the first so many {@link #axes} have together. */
  public double count(int depth) {
    LoopNest all = loops(Polyhedron.ALL);
    SplittableRandom random = new SplittableRandom(1);
    long[] row = new long[box.axes()];
    return Math.max(
        1,
        DoubleStream.generate(() -> all.draw(row, depth, random))
            .limit(256)
            .average()
            .orElseThrow());
  }
}
