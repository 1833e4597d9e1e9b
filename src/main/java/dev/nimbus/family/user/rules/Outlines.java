package dev.nimbus.family.user.rules;

import dev.nimbus.game.BarGame;
import dev.nimbus.game.BoardGame;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.format.Outline;
import java.util.List;
import java.util.stream.IntStream;

/** Asks a game for its outline. */
public final class Outlines {
  private Outlines() {}

  public static Outline of(Game game) {
    if (game instanceof HeapGame heaps) {
      return of(heaps);
    }
    if (game instanceof BoardGame board) {
      return ofGrid(Outline.Kind.BOARD, game, board.rows(), board.columns(), board.hasPiece());
    }
    if (game instanceof BarGame bar) {
      return ofGrid(Outline.Kind.BAR, game, bar.rows(), bar.columns(), false);
    }
    throw new IllegalArgumentException("a game must implement HeapGame, BoardGame or BarGame");
  }

  private static Outline of(HeapGame game) {
    int heaps = game.heaps();
    if (heaps < 1 || heaps > HeapGame.MOST_HEAPS) {
      throw new IllegalArgumentException(
          "heaps() must be from 1 to %d, not %d".formatted(HeapGame.MOST_HEAPS, heaps));
    }
    if (game.smallestHeap() < 0) {
      throw new IllegalArgumentException("smallestHeap() cannot be negative");
    }
    List<Integer> growing = IntStream.range(0, heaps).filter(game::mayGrow).boxed().toList();
    return new Outline(
        Outline.Kind.HEAPS,
        game.splits(),
        heaps,
        game.smallestHeap(),
        game.symmetric(),
        growing,
        0,
        0,
        false);
  }

  private static Outline ofGrid(
      Outline.Kind kind, Game game, int rows, int columns, boolean piece) {
    if (rows < 1 || columns < 1) {
      throw new IllegalArgumentException("rows() and columns() must be at least 1");
    }
    return new Outline(kind, game.splits(), 0, 0, false, List.of(), rows, columns, piece);
  }

  /** How many numbers a position has. */
  static int keys(Outline outline) {
    return switch (outline.kind()) {
      case HEAPS -> outline.heaps();
      case BOARD -> outline.piece() ? 2 : 1;
      case BAR -> outline.rows();
    };
  }
}
