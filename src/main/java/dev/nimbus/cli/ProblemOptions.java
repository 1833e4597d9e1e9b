package dev.nimbus.cli;

import dev.nimbus.edgelist.EdgeFiles;
import dev.nimbus.error.Failure;
import dev.nimbus.error.WholeNumbers;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.graph.Goal;
import dev.nimbus.heap.Heaps;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.plan.Series;
import dev.nimbus.plugin.Games;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.space.Space;
import dev.nimbus.spark.GraphPlan;
import dev.nimbus.spark.Settings;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to compute. */
final class ProblemOptions {
  @Parameters(
      index = "0",
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description =
          "A game, such as wythoff, chomp:8x10, graph:edges.csv or rules:MyGame.java. See 'nimbus games'.")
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
      names = "--heaps",
      paramLabel = "K",
      order = 7,
      description = "One-heap games: play on K heaps at once.")
  private @Nullable Integer heaps;

  @Option(
      names = "--winner",
      paramLabel = "SIDE",
      order = 8,
      description = "Partizan games: store only the positions that this side wins.")
  private @Nullable String winner;

  @Option(
      names = "--block-size",
      paramLabel = "N",
      order = 30,
      description =
          "The most positions in a block (in a sieve: rows; in a graph: edges). Default: chosen for the job.")
  private @Nullable Long blockSize;

  @Mixin private GraphOptions graph;

  /** Nothing, if the game is no graph. */
  Optional<GraphPlan> graph(Settings settings) {
    Optional<String> path = Catalogue.path("graph", game);
    if (path.isEmpty()) {
      return Optional.empty();
    }
    requireNoHeaps("a graph");
    if (winner != null) {
      throw Failure.refused("--winner is for partizan games, and not for a graph; see --p-only");
    }
    Goal goal = new Goal(misere, remoteness, pOnly, graph.loopy());
    EdgeFiles input = EdgeFiles.open(settings.folder(path.get()), graph.reading());
    return Optional.of(
        new GraphPlan(input, goal, graph.strategy(), blockSize(), GraphPlan.MOST_ROUNDS));
  }

  private void requireNoHeaps(String what) {
    if (max != null || sorted || heaps != null) {
      throw Failure.refused(
          "%s is for games on heaps, and not for %s"
              .formatted(max != null ? "--max" : sorted ? "--sorted" : "--heaps", what));
    }
  }

  private long blockSize() {
    if (blockSize != null && blockSize < 1) {
      throw Failure.refused("--block-size must be at least 1, not " + blockSize);
    }
    return blockSize == null ? 0 : blockSize;
  }

  Plan plan(Settings settings) throws IOException {
    Game rules = Games.named(game, settings::folder);
    graph.requireNone(rules.spec());
    if (rules instanceof HeapGame onHeaps) {
      rules = onHeaps(onHeaps);
      if (max == null) {
        throw Failure.refused(rules.spec() + " needs --max, the largest heap, as in --max 100");
      }
    } else {
      requireNoHeaps(rules.spec());
    }
    Space space = Space.of(rules, max == null ? new long[0] : bounds(max), sorted);
    String side = winner == null ? null : winner.strip().toLowerCase(Locale.ROOT);
    return settings
        .planner(blockSize())
        .plan(new Problem(rules, space, misere, remoteness, pOnly, side));
  }

  private HeapGame onHeaps(HeapGame rules) {
    if (heaps == null || heaps == rules.heaps()) {
      return rules;
    }
    if (rules.heaps() != 1) {
      throw Failure.refused(
          "--heaps is for one-heap games, but %s has %d heaps"
              .formatted(rules.spec(), rules.heaps()));
    }
    if (heaps < 1 || heaps > HeapGame.MOST_HEAPS) {
      throw Failure.refused(
          "--heaps must be from 1 to %d, not %d".formatted(HeapGame.MOST_HEAPS, heaps));
    }
    return new Heaps(Series.single(rules), heaps);
  }

  static long[] bounds(String text) {
    try {
      return Stream.of(text.split(",", -1))
          .map(String::strip)
          .map(WholeNumbers::unpadded)
          .mapToLong(Long::parseLong)
          .toArray();
    } catch (NumberFormatException e) {
      throw Failure.refused(
              "--max takes whole numbers of up to 18 digits, as in 100 or, for two heaps, 10,200, not '"
                  + text
                  + "'")
          .because(e);
    }
  }
}
