package dev.nimbus.cli;

import dev.nimbus.api.command.Solve;
import dev.nimbus.core.Goal;
import dev.nimbus.core.ValueColumn;
import dev.nimbus.table.format.Extent;
import dev.nimbus.table.format.TableSpec;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that say what to compute. */
final class SolveOptions {
  @Parameters(
      index = "0",
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description =
          "A game, such as wythoff, chomp:8x10, graph:edges.csv or rules:mine.game. See 'nimbus games'.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N[,N...]",
      description = "The largest heap, inclusive: one bound, or one a heap.")
  private @Nullable String max;

  @Option(
      names = "--from",
      paramLabel = "POSITION",
      description =
          "Store just the positions that play can reach from this one. It needs no --max.")
  private @Nullable String from;

  @Option(names = "--p-only", description = "Store the P-positions alone, found by a sieve.")
  private boolean pOnly;

  @Option(names = "--misere", description = "The player who cannot move wins.")
  private boolean misere;

  /** One for each value column, by its name. */
  private final Map<String, OptionSpec> columns = new HashMap<>();

  @Option(names = "--sorted", description = "Symmetric games: only positions with h0 <= h1 <= ...")
  private boolean sorted;

  @Option(
      names = "--heaps",
      paramLabel = "K",
      description = "One-heap games: play on K heaps at once.")
  private @Nullable Integer heaps;

  @Option(
      names = "--winner",
      paramLabel = "SIDE",
      description = "Partizan games: store only the positions that this side wins.")
  private @Nullable String winner;

  @Option(
      names = "--block-size",
      paramLabel = "N",
      description =
          "The most positions in a block (in a sieve: rows; in a graph: edges). Default: chosen for the job.")
  private @Nullable Long blockSize;

  @Mixin private GraphOptions graph;

  @Option(
      names = "--force",
      description = "Try a job that is not expected to fit the disk or the memory.")
  private boolean force;

  @Spec
  void addColumns(CommandSpec options) {
    for (ValueColumn column : ValueColumn.ALL) {
      OptionSpec option =
          OptionSpec.builder("--" + column.label())
              .type(boolean.class)
              .initialValue(false)
              .description(column.description())
              .build();
      options.addOption(option);
      columns.put(column.label(), option);
    }
  }

  Solve request(boolean overwrite) {
    Map<String, Boolean> switches =
        new HashMap<>(
            Map.of(
                "misere",
                misere,
                "p-only",
                pOnly,
                "loopy",
                graph.loopy,
                "loopy-values",
                graph.loopyValues));
    columns.forEach((name, option) -> switches.put(name, option.getValue()));
    TableSpec spec =
        TableSpec.of(
            game,
            new Extent(
                heaps == null ? 0 : Solve.heaps(heaps), Subcommand.bounds(max), sorted, from),
            Goal.of(name -> switches.getOrDefault(name, false), Subcommand.side(winner)));
    return new Solve(spec, blockSize, graph.parse(), overwrite, force);
  }
}
