package dev.nimbus.family.board.space;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.Grid;
import dev.nimbus.family.board.rules.KaylesGame;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The positions of Node Kayles and Arc Kayles as text, at any size. Each is the set of the vertices
 * that are left.
 */
public record KaylesText(KaylesGame game) {
  public BitSet parse(String text) {
    Grid grid = game.board().orElse(null);
    if (grid == null) {
      return new VertexList(game.graph().ids()).parse(text);
    }
    if (grid.squares() < Long.SIZE - 1) {
      BitSet left = BitSet.valueOf(new BoardSpace(grid.rows(), grid.columns(), false).parse(text));
      left.flip(0, grid.squares());
      return left;
    }
    String cells =
        Tuples.isStart(text)
            ? ".".repeat(grid.squares())
            : BoardText.cells(text, grid.rows(), grid.columns()).orElse("");
    if (!cells.matches("[.x]+")) {
      throw Failure.refused(
          "bad position '%s': write start, or %d rows of %d squares joined by /, with . free and x taken"
              .formatted(text, grid.rows(), grid.columns()));
    }
    return IntStream.range(0, cells.length())
        .filter(square -> cells.charAt(square) == '.')
        .collect(BitSet::new, BitSet::set, BitSet::or);
  }

  public String format(BitSet left) {
    return game.board().isEmpty()
        ? new VertexList(game.graph().ids()).format(left)
        : String.join("/", picture(left, left));
  }

  /** Of a move on a board; nothing on a graph. */
  public List<String> picture(BitSet from, BitSet to) {
    return game.board()
        .map(
            grid ->
                BoardText.rows(
                    IntStream.range(0, grid.squares())
                        .mapToObj(square -> to.get(square) ? "." : from.get(square) ? "o" : "x")
                        .collect(Collectors.joining()),
                    grid.columns()))
        .orElse(List.of());
  }
}
