package dev.nimbus.engine.model;

import dev.nimbus.core.Progress;
import dev.nimbus.game.ComponentGame;
import dev.nimbus.game.Game;
import dev.nimbus.game.Options;
import dev.nimbus.table.format.StoredRules;
import java.io.Serializable;
import java.util.Optional;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Where the rules of a game come from, and so how far they can be believed. */
public interface Provenance extends Serializable {
  Provenance BUILT_IN = new Provenance() {};

  /** What a table must record of the rules beside their spec. */
  default @Nullable StoredRules stored() {
    return null;
  }

  /**
   * Why no earlier result of these rules may be used, if they can depend on more than is recorded.
   */
  default Optional<String> obstacleToReuse() {
    return Optional.empty();
  }

  /**
   * With the spec, it decides the game: results under an equal one may be used again. Built-in
   * rules have none.
   */
  default @Nullable String fingerprint() {
    StoredRules stored = stored();
    return stored == null ? null : stored.sha256();
  }

  /** Tells the user so, for a folder that would else save work. */
  default void noteIfNotReused(Progress progress) {
    obstacleToReuse().ifPresent(cause -> progress.note(cause + "; no earlier result is used"));
  }

  /** Why the moves cannot be listed, if they cannot. */
  default Optional<String> obstacle() {
    return Optional.empty();
  }

  /** A copy of the game that calls its rules directly. */
  default Game unguarded(Game game) {
    return SerializationUtils.clone(game);
  }

  /** The game with all that it says beside its rules: to be checked, and never solved. */
  default Game withClaims(Game game) {
    return game;
  }

  /** Whether the game leaves its rank to the interface of its kind. */
  default boolean hasUsualRank(Game game) {
    return Failable.get(() -> game.getClass().getMethod("rank", long[].class))
            .getDeclaringClass()
            .getPackage()
        == Game.class.getPackage();
  }

  /** Whether the rules keep nothing in fields that leaving them by an exception could spoil. */
  default boolean isStateless() {
    return true;
  }

  /** Looks for mistakes in the rules, before a folder is touched. */
  default void screen(Problem problem, Progress progress) {}

  /** Refuses a table of reachable positions that would take anything on trust. */
  default void auditReachable(Problem problem) {}

  /** Checks in full whatever the plan's table takes on trust. */
  default void audit(Plan plan, Tasks tasks) {}

  /** Whether the rules themselves define components or canonical forms. */
  default boolean definesComponents() {
    return false;
  }

  /** The game as a search calls it. */
  default ComponentGame asComponents(Game game) {
    return new WholePositions(game);
  }

  /** Each position is its own component, and its own canonical form. */
  record WholePositions(Game game) implements ComponentGame {
    @Override
    public String spec() {
      return game.spec();
    }

    @Override
    public void options(long[] position, Options out) {
      game.options(position, out);
    }

    @Override
    public long rank(long[] position) {
      return game.rank(position);
    }
  }
}
