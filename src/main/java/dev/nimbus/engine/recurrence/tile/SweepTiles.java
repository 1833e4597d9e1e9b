package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.BoxTiling;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.recurrence.derive.Sweep;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The coordinates of a sweep, cut into the tiles that tasks solve. */
public final class SweepTiles {
  private final Sweep sweep;
  private final Tiling tiling;
  private final long[] shape;
  private final PageGrid grid;

  /** The tiling has this shape, and every tile that meets the sweep's hull. */
  public SweepTiles(Sweep sweep, Tiling tiling, long[] shape) {
    this.sweep = sweep;
    this.tiling = tiling;
    this.shape = shape;
    grid = PageGrid.of(sweep.order(), shape);
  }

  /** In bands of this thickness along the first coordinate, whose ids count from 0. */
  public static SweepTiles inBands(Sweep sweep, long thickness) {
    long[] shape = sweep.order().box().sides();
    shape[sweep.order().axes()[0]] = thickness;
    return new SweepTiles(sweep, new BoxTiling(sweep.order().box(), shape, false), shape);
  }

  public Sweep sweep() {
    return sweep;
  }

  public Tiling tiling() {
    return tiling;
  }

  public long[] shape() {
    return shape;
  }

  public PageGrid grid() {
    return grid;
  }

  public List<LineNumbering> lineNumberings() {
    return sweep.recurrences().stream().map(each -> LineNumbering.of(each.step(), shape)).toList();
  }

  private boolean hasPoints(long id) {
    return sweep.hull().mayMeet(tiling.tile(id));
  }

  /** The tiles to which lines go on from this one or, with the sign -1, from which they come. */
  long[] neighbours(long id, int sign) {
    Box tile = tiling.tile(id);
    return sweep.recurrences().stream()
        .flatMapToLong(each -> LongStream.of(tiling.touching(tile.shifted(each.step(), sign))))
        .filter(other -> other != id && hasPoints(id) && hasPoints(other))
        .distinct()
        .toArray();
  }

  /** The tiles of which this one may read something, unless they are more than its neighbours. */
  public Optional<long[]> inputs(long id) {
    Box tile = tiling.tile(id);
    for (int axis = 0; axis < shape.length; axis++) {
      if (sweep.reach()[axis] > shape[axis]) {
        return Optional.empty();
      }
      tile.low()[axis] -= Math.max(0, sweep.reach()[axis]);
    }
    return Optional.of(
        LongStream.of(tiling.touching(tile))
            .filter(each -> each != id && hasPoints(each))
            .toArray());
  }

  /** Whether a later tile may read a page of this one. */
  boolean isReadLater(Box tile, int page) {
    long[] corner = grid.corner(page);
    return IntStream.range(0, shape.length)
        .filter(axis -> tile.high()[axis] < tiling.box().high()[axis])
        .anyMatch(
            axis ->
                corner[axis] + grid.sides()[axis] - 1 + sweep.reach()[axis] > tile.high()[axis]);
  }

  /**
   * Solves a tile. Where the moves allow it goes page by page, so that few lines are in use at a
   * time, and their sets stay in the cache.
   */
  void walk(long id, Pages pages, RowSolver solver) {
    Box tile = tiling.tile(id);
    long[] sides = tile.sides();
    Arrays.setAll(sides, axis -> sweep.canCut(axis) ? grid.sides()[axis] : sides[axis]);
    Tiling parts = new BoxTiling(tile, sides, false);
    LoopNest rows = LoopNest.of(sweep.hull(), sweep.order().axes(), Polyhedron.ALL);
    for (long part = 0; part < parts.blocks(); part++) {
      Box box = parts.tile(part);
      if (sweep.hull().mayMeet(box) && rows.guard().contains(box.low())) {
        new Walk(rows.loops(), box, new long[sides.length], pages, solver).from(0);
      }
    }
  }

  private record Walk(
      List<LoopNest.Loop> loops, Box box, long[] point, Pages pages, RowSolver solver) {
    void from(int depth) {
      LoopNest.Loop loop = loops.get(depth);
      int axis = loop.variable();
      long first = Math.max(loop.first(point), box.low()[axis]);
      long last = Math.min(loop.last(point), box.high()[axis]);
      for (long next = first; next <= last; ) {
        point[axis] = next;
        if (depth + 1 < loops.size()) {
          from(depth + 1);
          next++;
        } else {
          Cancellation.check();
          int side = pages.grid().sides()[axis];
          int count = (int) Math.min(last - next + 1, side - next % side);
          solver.solve(point, count, pages.toWrite(point), pages.grid().offsetOf(point));
          next += count;
        }
      }
    }
  }
}
