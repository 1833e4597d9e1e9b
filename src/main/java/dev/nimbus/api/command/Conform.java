package dev.nimbus.api.command;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Progress;
import dev.nimbus.core.Setting;
import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.engine.Catalogue;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.user.check.Conformance;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.TableSpec;
import java.util.List;

/** Looks for mistakes in a game's rules, on a sample. An empty {@code max} means small heaps. */
public record Conform(String game, List<Long> max, int samples, long seed) {
  private static final List<Long> SMALL_HEAPS = List.of(40L);

  /** A sample in which no mistake was found. Positions with very many options are passed over. */
  public record Result(
      TableSpec spec, long positions, int sampled, int passedOver, List<String> checks) {}

  public Result run(Session session) {
    Setting.SAMPLES.atLeast(1, samples);
    Catalogue catalogue = session.catalogue();
    Game rules = catalogue.game(game);
    boolean bounded = catalogue.familyOf(rules).settings().contains(Setting.MAX);
    if (!bounded && !max.isEmpty()) {
      throw Setting.MAX.notFor(rules.spec());
    }
    Problem problem =
        catalogue.problem(
            rules,
            TableSpec.of(
                game,
                bounded && max.isEmpty() && !isFinite(rules) ? SMALL_HEAPS : max,
                Goal.values(false)));
    if (rules instanceof LinearGame) {
      problem.provenance().screen(problem, Progress.SILENT);
    }
    Conformance conformance = new Conformance(problem, seed);
    int sampled = conformance.run(samples);
    return new Result(
        problem.spec(),
        problem.space().size(),
        sampled,
        conformance.passedOver(),
        conformance.checks());
  }

  private static boolean isFinite(Game rules) {
    return rules instanceof LinearGame linear
        && Linear.variables(linear.heaps()).stream()
            .allMatch(heap -> linear.hull().greatest(heap).isPresent());
  }
}
