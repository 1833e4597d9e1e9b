package dev.nimbus.family.board.rules;

import dev.nimbus.engine.Grid;
import dev.nimbus.game.Options;
import dev.nimbus.game.Placement;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Take a free square, and its free orthogonal neighbours. */
public record NodeKayles(Grid grid) implements GridGame, KaylesGame {
  @Override
  public String spec() {
    return "node-kayles:" + grid;
  }

  @Override
  public void options(long[] position, Options out) {
    long taken = position[0];
    long board = -1L >>> -grid.squares();
    long right = grid.lastColumn();
    for (long free = board & ~taken; free != 0; free &= free - 1) {
      long own = Long.lowestOneBit(free);
      long beside =
          (own & ~right) << 1 | (own >>> 1 & ~right) | own << columns() | own >>> columns();
      position[0] = taken | own | (beside & board);
      out.add(position);
    }
    position[0] = taken;
  }

  @Override
  public List<Placement> placements() {
    return IntStream.range(0, grid.squares())
        .mapToObj(
            square ->
                new Placement(
                    1L << square,
                    1L << square | grid.beside(square).mapToLong(other -> 1L << other).sum()))
        .toList();
  }

  @Override
  public boolean takesEdges() {
    return false;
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
