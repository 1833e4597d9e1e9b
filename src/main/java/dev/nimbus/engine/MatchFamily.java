package dev.nimbus.engine;

import dev.nimbus.engine.play.Match;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A family that plays some of its games by a strategy, and not from the values of positions. */
public interface MatchFamily extends Family {
  /**
   * Nothing, unless the spec names such a game.
   *
   * @param human a side, {@code first} or {@code second}; null for the usual one
   * @param patience how long to seek the strategy
   */
  Optional<Match> match(
      String spec, String position, @Nullable String human, boolean misere, Duration patience);
}
