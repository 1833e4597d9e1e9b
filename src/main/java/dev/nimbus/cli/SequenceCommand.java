package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Series;
import dev.nimbus.plugin.Games;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.Searches;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus sequence}. */
@Command(
    name = "sequence",
    description = "Print the values of a one-heap game as an OEIS b-file: n and its value a line.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus sequence kayles --max 100",
      "  nimbus sequence grundy --max 1000000 > b002188.txt",
      "  nimbus sequence subtract:squares --max 10000 --remoteness"
    })
final class SequenceCommand implements Callable<Integer> {
  /** JSON is built in memory. */
  private static final long MOST_IN_JSON = 1 << 24;

  @ParentCommand private Nimbus nimbus;
  @Mixin private SeriesOptions options;
  @Mixin private SparkOptions spark;

  @Parameters(
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description = "A one-heap game, such as 0.77. See 'nimbus games'.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N",
      required = true,
      order = 1,
      description = "The largest heap, inclusive.")
  private String bound = "";

  private long printed;

  @Option(
      names = "--overwrite",
      order = 24,
      description = "Replace the file of --report, whatever it holds.")
  boolean overwrite;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::sequence);
  }

  private int sequence(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    Series series = options.series(Games.named(game, cluster.settings()::folder));
    long max = SeriesOptions.max(bound, series);
    Tape tape = Tape.inMemory();
    cluster.spareShortRuns();
    if (nimbus.json || spark.hasReport()) {
      if (max >= MOST_IN_JSON) {
        throw Failure.refused(
            "JSON takes at most %,d values; print the b-file, or write a table with solve"
                .formatted(MOST_IN_JSON));
      }
      new Searches(cluster, progress).of(series, tape, max + 1, () -> {}).complete(max);
      answer.accept(report(series, tape));
      return 0;
    }
    // On a terminal the values show the progress, and a bar would be drawn among them.
    Progress shown = Boolean.getBoolean("nimbus.output.terminal") ? Progress.SILENT : progress;
    new Searches(cluster, shown).of(series, tape, max + 1, () -> printNew(tape)).complete(max);
    return 0;
  }

  private Report report(Series series, Tape tape) {
    long[] values = new long[(int) tape.size()];
    tape.read(0, values, values.length);
    return new Report(nimbus.json ? List.of() : lines(0, values, values.length).lines().toList())
        .data("game", series.game().spec())
        .data("max", tape.size() - 1)
        .data("misere", series.misere())
        .data("measure", series.label())
        .data("values", values);
  }

  private void printNew(Tape tape) {
    tape.scan(
        printed,
        tape.size(),
        (first, values, count) -> nimbus.out.print(lines(first, values, count)));
    printed = tape.size();
    nimbus.flushResults();
  }

  private static String lines(long first, long[] values, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(first + i).append(' ').append(values[i]).append('\n');
    }
    return text.toString();
  }
}
