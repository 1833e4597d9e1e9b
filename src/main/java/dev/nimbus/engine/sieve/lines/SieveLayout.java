package dev.nimbus.engine.sieve.lines;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How a row sieve numbers what it holds, which is the same in all its tiles.
 *
 * <p>A tile is a box of whole rows. If only one heap is cut, tiles could only follow each other.
 * They are then <i>bands</i> of one sweep, whose lines stay where they are.
 *
 * @param shape of the table's blocks. A tile has all those that differ in their places and in the
 *     short heaps.
 * @param kept the positions that the table stores
 */
public record SieveLayout(RowSweep sweep, long[] shape, Polyhedron kept) {
  private static final long SHORT_ROW = 1 << 16;

  public Rows table() {
    return sweep.table();
  }

  public boolean hasBands() {
    return table().longHeaps().length == 1;
  }

  public static long[] tileSides(Rows table, long[] shape) {
    long[] sides = table.box().sides();
    IntStream.of(table.longHeaps())
        .forEach(heap -> sides[heap] = Math.min(sides[heap], shape[heap]));
    return sides;
  }

  public long[] tileSides() {
    return tileSides(table(), shape);
  }

  public List<LineIndex> indexes() {
    long[] sides = hasBands() ? table().box().sides() : tileSides();
    return sweep.lines().stream().map(line -> LineIndex.of(line, table(), sides)).toList();
  }

  /** For each heap, how far back a mark may come from. */
  public long[] delay() {
    long[] delay = new long[shape.length];
    sweep
        .delayed()
        .forEach(mark -> Arrays.setAll(delay, heap -> Math.max(delay[heap], mark.offset()[heap])));
    return delay;
  }

  /** The sides of the box of a tile's {@link EarlierRows}. */
  private long[] earlierSides() {
    long[] sides = tileSides();
    long[] delay = delay();
    Arrays.setAll(sides, heap -> Math.min(sides[heap] + delay[heap], table().box().side(heap)));
    return sides;
  }

  public double earlierRows() {
    long[] sides = earlierSides();
    return sweep.delayed().isEmpty()
        ? 0
        : IntStream.of(table().axes()).mapToDouble(heap -> sides[heap]).reduce(1, (a, b) -> a * b);
  }

  /** A row's number among those, but for a constant that each tile has. */
  public Linear earlierNumber() {
    long[] sides = earlierSides();
    Linear number = Linear.ZERO;
    for (int heap : table().axes()) {
      number = number.times(sides[heap]).plus(Linear.variable(heap));
    }
    return number;
  }

  /** The words of each line's sets in a tile. */
  public DoubleStream lineWords() {
    return indexes().stream().mapToDouble(index -> BitLines.words(index.count(), index.bits()));
  }

  /**
   * Whether the sets of neighbouring rows can be read side by side: rows are short, their places
   * are the bits, and they have the same line or neighbouring ones.
   */
  public boolean readsRowsTogether() {
    List<LineIndex> indexes = indexes();
    int fastest = table().fastest();
    return !hasBands()
        && !sweep.sets().isEmpty()
        && table().box().high()[table().place()] < SHORT_ROW
        && sweep.sets().stream()
            .allMatch(
                set -> {
                  RowLine line = sweep.lines().get(set);
                  LineIndex index = indexes.get(set);
                  return line.lift() == 0
                      && !line.isClipped()
                      && index.isEvenAlong(fastest)
                      && index.number().coefficient(fastest) >>> 1 == 0;
                });
  }

  public KeyLayout keys() {
    return KeyLayout.of(table(), shape);
  }
}
