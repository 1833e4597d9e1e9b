package dev.nimbus.family.board.rules;

import dev.nimbus.engine.Grid;
import dev.nimbus.game.Options;
import dev.nimbus.game.Placement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Place a domino on two free squares. */
public record Cram(Grid grid) implements GridGame, KaylesGame {
  @Override
  public String spec() {
    return "cram:" + grid;
  }

  @Override
  public void options(long[] position, Options out) {
    long free = ~position[0] & -1L >>> -grid.squares();
    place(free & free >>> 1 & ~grid.lastColumn(), 0b11, position, out);
    place(free & free >>> columns(), 1 | 1L << columns(), position, out);
  }

  /** Places a domino at each of some squares, as its upper or its left half. */
  private static void place(long squares, long domino, long[] position, Options out) {
    long taken = position[0];
    for (long left = squares; left != 0; left &= left - 1) {
      position[0] = taken | domino << Long.numberOfTrailingZeros(left);
      out.add(position);
    }
    position[0] = taken;
  }

  @Override
  public List<Placement> placements() {
    return IntStream.range(0, grid.squares())
        .boxed()
        .flatMap(square -> grid.beside(square).mapToObj(other -> 1L << square | 1L << other))
        .distinct()
        .map(domino -> new Placement(domino, domino))
        .toList();
  }

  @Override
  public boolean takesEdges() {
    return true;
  }

  @Override
  public UndirectedGraph graph() {
    return UndirectedGraph.of(grid, spec());
  }

  @Override
  public Optional<Grid> board() {
    return Optional.of(grid);
  }
}
