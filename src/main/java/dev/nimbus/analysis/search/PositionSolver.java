package dev.nimbus.analysis.search;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.Catalogue;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.Query;
import dev.nimbus.engine.read.RulePosition;
import dev.nimbus.engine.read.SolvedPosition;
import dev.nimbus.engine.read.ValueSource;
import dev.nimbus.game.Game;
import java.util.Optional;

/** Finds the value of a position from the rules, in the cheapest way that works. */
public final class PositionSolver {
  /** Numbers of options: as many as take no time, and as many as take a few seconds. */
  private static final long GLANCE = 1 << 18;

  private static final long LONG_LOOK = 1 << 24;

  private PositionSolver() {}

  /** A position that would take long is refused. */
  public static SolvedPosition solve(Catalogue catalogue, Game game, String text, boolean misere) {
    Query query = catalogue.familyOf(game).query(game, text, misere);
    Problem problem = query.problem();
    ReachableSearch search = new ReachableSearch(problem);
    Optional<ValueSource> values =
        search.solve(query.position(), GLANCE)
            ? Optional.of(search)
            : query.enclosing().get().flatMap(MemoryTable::of);
    if (values.isEmpty() && !search.solve(query.position(), LONG_LOOK)) {
      throw Failure.refused(
          "%s at %s has too many positions after it to work out on the spot%s"
              .formatted(
                  game.spec(),
                  problem.space().format(query.position()),
                  misere && game.splits()
                      ? ", as misere values do not add"
                      : "; write a table with solve, and name that as table:DIR"));
    }
    return RulePosition.of(problem, values.orElse(search), query.position());
  }
}
