package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.plan.Problem;
import dev.nimbus.plugin.Games;
import dev.nimbus.plugin.UserGame;
import dev.nimbus.space.Space;
import dev.nimbus.table.Recipe;
import dev.nimbus.verify.Conformance;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus conform}. */
@Command(
    name = "conform",
    description =
        "Look for mistakes in a game's rules, on a sample of positions. It solves nothing.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus conform rules:jobs/FibonacciNim.java",
      "  nimbus conform rules:MyGame.java --max 500 --samples 100000"
    })
final class ConformCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;

  @Parameters(
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description = "A game, such as rules:MyGame.java.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N[,N...]",
      order = 1,
      description = "For a game on heaps, the largest one. Default: 40.")
  private @Nullable String max;

  @Option(
      names = "--samples",
      paramLabel = "N",
      order = 2,
      description = "How many positions to draw. Default: ${DEFAULT-VALUE}.")
  private int samples = 4096;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 3,
      description = "Chooses the sample. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Override
  public Integer call() throws IOException {

    if (samples < 1) {
      throw Failure.refused("--samples must be at least 1, not " + samples);
    }
    Game named = Games.named(game, Nimbus::folder);
    Game rules = named instanceof UserGame user ? user.withClaims() : named;
    if (max != null && !(rules instanceof HeapGame)) {
      throw Failure.refused("--max is for games on heaps, and not for " + rules.spec());
    }
    Problem problem =
        new Problem(
            rules,
            Space.of(rules, ProblemOptions.bounds(max == null ? "40" : max), false),
            false,
            false,
            false);
    Conformance conformance = new Conformance(problem, seed);
    int sampled = conformance.run(samples);
    nimbus.print(
        new Report("no mistake found: " + Recipe.of(problem).describe())
            .data("game", rules.spec())
            .data("sampled", sampled)
            .data("passed_over", conformance.passedOver())
            .data("seed", seed)
            .data("checks", conformance.checks())
            .line(
                "sampled",
                "%,d of %,d positions (seed %d)".formatted(sampled, problem.space().size(), seed))
            .line("passed over", "%,d, for their many options".formatted(conformance.passedOver()))
            .line("checked", String.join(", ", conformance.checks())));
    return 0;
  }
}
