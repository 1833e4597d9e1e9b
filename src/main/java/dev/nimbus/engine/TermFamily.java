package dev.nimbus.engine;

import dev.nimbus.engine.read.TableReader;
import dev.nimbus.engine.term.Followers;
import dev.nimbus.engine.term.Terms;
import dev.nimbus.game.Game;
import java.util.Optional;

/** A family that has better terms for a sum than positions that are solved one by one. */
public interface TermFamily extends BlockFamily {
  /** Of a game that it has. It may fall back on working out all that can follow a position. */
  Terms terms(Game game, Terms.Settings settings, Followers followers);

  /** Nothing, unless it is a table of its own that has the values for them. */
  Optional<Terms> terms(TableReader table, Terms.Settings settings);
}
