package dev.nimbus.core.space;

import dev.nimbus.core.Failure;
import dev.nimbus.game.Game;

/** What every move must do for a table to be sound: stay in the space, and descend. */
public final class MoveCheck {
  private final Game game;
  private final Space space;
  private final long[] from;
  private final long[] buffer;
  private long rank;

  public MoveCheck(Game game, Space space) {
    this.game = game;
    this.space = space;
    from = new long[space.columns().size()];
    buffer = new long[from.length];
  }

  /** Sets the position whose moves follow. */
  public void start(long[] position) {
    System.arraycopy(position, 0, from, 0, from.length);
    rank = game.rank(position);
  }

  /** Refuses a move that breaks the rules, and otherwise lends the option as it is stored. */
  public long[] to(long[] option) {
    long[] stored = space.stored(option, buffer);
    if (!space.contains(stored)) {
      throw broken(option, "leaves the bounds: " + space.limits());
    }
    String ascent = space.ascent(from, option);
    if (ascent != null || game.rank(option) >= rank) {
      throw broken(
          option, "does not descend: " + (ascent == null ? "it does not lower the rank" : ascent));
    }
    return stored;
  }

  /** The refusal of a move from the position at hand. */
  public Failure broken(long[] option, String cause) {
    return Failure.brokenRules(
        game.spec(),
        "the move from %s to %s %s".formatted(space.format(from), space.format(option), cause));
  }
}
