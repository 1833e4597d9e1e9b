package dev.nimbus.family.chomp.rules;

import dev.nimbus.game.Game;
import dev.nimbus.game.Options;

/** The bites of Chomp that eat a single square. */
public record Corners() implements Game {
  @Override
  public void options(long[] position, Options out) {
    for (int row = 0; row < position.length; row++) {
      long below = row + 1 < position.length ? position[row + 1] : 0;
      if (position[row] > Math.max(below, row == 0 ? 1 : 0)) {
        position[row]--;
        out.add(position);
        position[row]++;
      }
    }
  }
}
