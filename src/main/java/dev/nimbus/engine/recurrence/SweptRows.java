package dev.nimbus.engine.recurrence;

import dev.nimbus.core.Values;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.space.Block;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.PageCursor;
import dev.nimbus.engine.recurrence.tile.Pages;
import dev.nimbus.table.format.Results;
import java.util.List;
import java.util.stream.Stream;

/** Reads the rows of a block from the pages of a sweep. */
final class SweptRows {
  private static final int PIECE = 1 << 12;

  private final Plan plan;
  private final boolean isMirrored;
  private final Pages[] columns;
  private final Reader direct;

  /** For the positions of a diagonal block whose first two heaps are in falling order. */
  private final Reader swapped;

  private record Reader(List<Linear> coordinates, PageCursor[] cursors) {
    void copy(long[] position, Values row, int from, int to) {
      for (int column = 0; column < row.width() && from < to; column++) {
        cursors[column].copy(coordinates, position, row.column(column), from, to);
      }
    }
  }

  SweptRows(Plan plan, Sweep sweep, boolean isMirrored, Pages... columns) {
    this.plan = plan;
    this.isMirrored = isMirrored;
    this.columns = columns;
    List<Linear> coordinates = sweep.order().coordinates();
    List<Linear> swap = List.of(Linear.variable(1), Linear.variable(0));
    direct = reader(coordinates);
    swapped =
        isMirrored
            ? reader(coordinates.stream().map(each -> each.substitute(swap)).toList())
            : direct;
  }

  private Reader reader(List<Linear> coordinates) {
    long[] step =
        coordinates.stream().mapToLong(each -> each.coefficient(coordinates.size() - 1)).toArray();
    return new Reader(
        coordinates,
        Stream.of(columns).map(pages -> new PageCursor(pages, step)).toArray(PageCursor[]::new));
  }

  void write(long id, Results results) {
    Block block = plan.tiling().block(id);
    long[] position = new long[plan.shape().length];
    // A mirror image is made of whole rows.
    Values row =
        Values.of(
            plan.problem().goal(), isMirrored ? (int) plan.shape()[position.length - 1] : PIECE);
    for (int offset = 0; offset < block.size(); ) {
      block.positionAt(offset, position);
      int count = Math.min(block.runFrom(position), row.rows());
      long behind = isMirrored ? Math.max(0, position[0] - position[1]) : 0;
      int falling = (int) (position.length > 2 && behind > 0 ? count : Math.min(behind, count));
      swapped.copy(position, row, 0, falling);
      direct.copy(position, row, falling, count);
      results.values(position, 0, count, row);
      offset += count;
    }
  }
}
