package dev.nimbus.family.chomp.rules;

import dev.nimbus.engine.Arguments;
import dev.nimbus.engine.Grid;
import dev.nimbus.game.BarGame;
import dev.nimbus.game.Options;
import dev.nimbus.game.Unmoves;
import java.util.Optional;

/** Eat a square, with all that is below it and to its right; but never the poisoned corner. */
public record Chomp(int rows, int columns) implements BarGame {
  public static Chomp parse(Arguments arguments) {
    Grid grid = Grid.parse(arguments);
    return new Chomp(grid.rows(), grid.columns());
  }

  @Override
  public String spec() {
    return "chomp:" + new Grid(rows, columns);
  }

  @Override
  public void options(long[] position, Options out) {
    int lowest = rows - 1;
    for (long column = 0; column < position[0]; column++) {
      while (position[lowest] <= column) {
        lowest--;
      }
      bite(lowest, column, position, out);
    }
  }

  /** Lists the bites of a column from this row up. The rows below are bitten already. */
  private static void bite(int row, long column, long[] position, Options out) {
    if (row > 0 || (row == 0 && column > 0)) {
      long length = position[row];
      position[row] = column;
      out.add(position);
      bite(row - 1, column, position, out);
      position[row] = length;
    }
  }

  /** A bite leaves a run of equal rows, which may have been any longer before. */
  @Override
  public Optional<Unmoves> unmoves() {
    return Optional.of(
        (position, out) -> {
          int first = 0;
          for (int row = 0; row < position.length; row++) {
            if (row + 1 == position.length || position[row + 1] < position[row]) {
              out.raise(first, row);
              first = row + 1;
            }
          }
        });
  }
}
