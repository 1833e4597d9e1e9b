package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.model.BlockExchange;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * What one task does for one measure: it solves a tile, or reads those that others solved.
 *
 * @param firstBlock is added to the id of a tile, to give that of the block that solves it
 * @param layer tells this measure's messages from those of another
 */
public record TileTask(SweepTiles tiles, BlockExchange exchange, long firstBlock, int layer) {
  /** Fetches from the tiles that are done. */
  public Pages pages() {
    return new Pages(
        tiles.grid(),
        page -> {
          long owner = tiles.tiling().blockOf(tiles.grid().corner(page));
          return exchange.part(firstBlock + owner, pageName(page));
        });
  }

  private String pageName(int page) {
    return layer + "p" + page;
  }

  private String linesName(long to) {
    return layer + "t" + to;
  }

  /** With {@code publishesAll}, other tasks will write the rows, and so need every page. */
  public void solve(Pages pages, Pass pass, RowSolver.Factory solvers, boolean publishesAll) {
    long id = exchange.block() - firstBlock;
    Lines lines = new Lines(tiles, id);
    RowSolver solver = solvers.of(tiles.sweep(), pass, pages, lines);
    lines.receive(from -> exchange.part(firstBlock + from, linesName(id)), solver::newLine);
    tiles.walk(id, pages, solver);
    lines.send().forEach((to, message) -> exchange.sendPart(linesName(to), message));
    Box tile = tiles.tiling().tile(id);
    LongArrayList packed = new LongArrayList();
    for (int page : pages.written()) {
      if (publishesAll || tiles.isReadLater(tile, page)) {
        pages.pack(page, packed);
        exchange.sendPart(pageName(page), packed);
      }
    }
  }
}
