package dev.nimbus.family.board.rules;

import dev.nimbus.engine.Grid;
import dev.nimbus.game.BoardGame;

/** A built-in game on a board. */
interface GridGame extends BoardGame {
  Grid grid();

  @Override
  default int rows() {
    return grid().rows();
  }

  @Override
  default int columns() {
    return grid().columns();
  }
}
