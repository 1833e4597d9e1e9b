package dev.nimbus.engine.read;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.Problem;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.read.Cells;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks through the positions of a block in table order, beside its rows. It never runs the rules.
 */
final class BlockScan implements Cells {
  private final BlockTable table;
  private final long id;
  private final Problem problem;
  private final List<Column> columns;
  private final Box tile;

  /**
   * Null where the tile is walked, which in a sieve may have more points than a block can number.
   */
  private final @Nullable Block block;

  private final long[] position;
  private long passed;

  BlockScan(BlockTable table, long id) {
    this.table = table;
    this.id = id;
    problem = table.problem();
    columns = table.table().schema().keys();
    Tiling tiling = table.plan().tiling();
    tile = tiling.tile(id);
    block = tiling.isFull() ? null : tiling.block(id);
    position = tile.low().clone();
  }

  void run(TableReader.Visitor visitor) {
    StoredRows rows = new StoredRows(table, problem.mainPart(), id);
    while (next()) {
      visitor.position(this, rows.take(position));
    }
    rows.expectEnd();
  }

  private boolean next() {
    if (block != null) {
      boolean more = passed < block.size();
      if (more) {
        block.positionAt((int) passed++, position);
      }
      return more;
    }
    boolean more = passed++ == 0 || tile.next(position);
    while (more && !problem.space().contains(position)) {
      more = tile.next(position);
    }
    return more;
  }

  @Override
  public long number(int column) {
    return position[column];
  }

  @Override
  public String text(int column) {
    return columns.get(column).format(position[column]);
  }
}
