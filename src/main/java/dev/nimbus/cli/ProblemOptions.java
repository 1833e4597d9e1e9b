package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.game.HeapGame;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.spark.Settings;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to compute. */
final class ProblemOptions {
  @Parameters(
      index = "0",
      paramLabel = "GAME",
      description = "A game, such as wythoff or moore:4,2. See 'nimbus games'.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N[,N...]",
      order = 1,
      description = "The largest heap, inclusive: one bound, or one a heap.")
  private @Nullable String max;

  @Option(
      names = "--p-only",
      order = 3,
      description = "Store the P-positions alone, found by a sieve.")
  private boolean pOnly;

  @Option(names = "--misere", order = 4, description = "The player who cannot move wins.")
  private boolean misere;

  @Option(
      names = "--remoteness",
      order = 5,
      description = "Also store how many moves are left under best play.")
  private boolean remoteness;

  @Option(
      names = "--sorted",
      order = 6,
      description = "Symmetric games: only positions with h0 <= h1 <= ...")
  private boolean sorted;

  @Option(
      names = "--block-size",
      paramLabel = "N",
      order = 30,
      description =
          "The most positions in a block (in a sieve: rows). Default: chosen for the job.")
  private @Nullable Long blockSize;

  Plan plan(Settings settings) {
    HeapGame rules = Catalogue.game(game);
    if (max == null) {
      throw Failure.refused(rules.spec() + " needs --max, the largest heap, as in --max 100");
    }
    if (blockSize != null && blockSize < 1) {
      throw Failure.refused("--block-size must be at least 1, not " + blockSize);
    }
    long[] bounds = Stream.of(max.split(",", -1)).mapToLong(this::bound).toArray();
    Problem problem =
        new Problem(rules, HeapSpace.of(rules, bounds, sorted), misere, remoteness, pOnly);
    return settings.planner(blockSize == null ? 0 : blockSize).plan(problem);
  }

  private long bound(String text) {
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw Failure.refused(
              "--max takes whole numbers up to %d, as in 100 or 10,200, not '%s'"
                  .formatted(HeapSpace.LARGEST_HEAP, max))
          .because(e);
    }
  }
}
