package dev.nimbus.family.chomp.unmoves;

import dev.nimbus.core.Failure;
import dev.nimbus.core.space.Space;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import java.util.Arrays;

/** What a sieve asks of the rules besides the un-moves. */
public final class SieveRules implements Options {
  private final Game game;
  private final Space space;
  private boolean moved;

  public SieveRules(Game game, Space space) {
    this.game = game;
    this.space = space;
  }

  /** Whether a parent is in the space. Refuses one whose move to the position would not descend. */
  public boolean isInside(long[] position, long[] parent) {
    if (!space.contains(parent)) {
      return false;
    }
    if (space.ascent(parent, position) != null || Arrays.equals(parent, position)) {
      throw Failure.brokenRules(
          game.spec(),
          "the un-moves of %s list %s, from which no move can descend to it"
              .formatted(space.format(position), space.format(parent)));
    }
    return true;
  }

  public boolean hasMove(long[] position) {
    moved = false;
    game.options(position, this);
    return moved;
  }

  @Override
  public void add(long... option) {
    moved = true;
  }
}
