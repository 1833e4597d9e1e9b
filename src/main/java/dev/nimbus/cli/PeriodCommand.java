package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Proof;
import dev.nimbus.period.Question;
import dev.nimbus.period.Repeat;
import dev.nimbus.period.Verdict;
import dev.nimbus.plan.Planner;
import dev.nimbus.plan.Problem;
import dev.nimbus.plan.Series;
import dev.nimbus.plugin.Games;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.space.Space;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.PeriodJob;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.RowPeriodsJob;
import dev.nimbus.spark.Searches;
import dev.nimbus.spark.SolveJob;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Destination;
import dev.nimbus.table.Lease;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.Rows;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus period}. */
@Command(
    name = "period",
    description =
        "Find, prove or refute the period of a one-heap game, or find those of a table's rows.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus period kayles",
      "  nimbus period 0.6 --max 10000000 --out tables/officers",
      "  nimbus period 0.07 --claim period=34,from=53",
      "  nimbus period table:tables/wythoff --along h1",
      "",
      "Exit status: 0 proved or open, 1 the claim is refuted."
    })
final class PeriodCommand implements Callable<Integer> {
  /** Without --max, a search that a theorem could end goes on for this long. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** Without --max, one that no theorem can end goes this far. */
  private static final long FAR_ENOUGH = 65_535;

  @ParentCommand private Nimbus nimbus;
  @Mixin private SeriesOptions options;
  @Mixin private SparkOptions spark;

  @Parameters(
      paramLabel = "GAME",
      completionCandidates = CompletionCommand.GameNames.class,
      description = "A one-heap game, such as 0.77; or table:DIR.")
  private String game;

  @Option(
      names = "--max",
      paramLabel = "N",
      order = 1,
      description = "The largest heap to compute. Default: as far as 20 seconds reach.")
  private @Nullable String max;

  @Option(
      names = "--claim",
      paramLabel = "period=P,from=I[,saltus=S]",
      order = 2,
      description = "Test that G(n+P) = G(n) + S for all n >= I.")
  private @Nullable String claim;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 3,
      description = "Keep the values as a table, from which a later run goes on.")
  private @Nullable String out;

  @Option(names = "--overwrite", order = 6, description = "Replace the folder's table.")
  private boolean overwrite;

  @Option(
      names = "--along",
      paramLabel = "COLUMN",
      order = 7,
      description = "For table:DIR, the heap that varies in a row: h0 or h1.")
  private @Nullable String along;

  @Override
  public Integer call() throws IOException {
    Optional<String> table = Catalogue.path("table", game);
    return spark.run(
        nimbus,
        table.isEmpty()
            ? this::ofGame
            : (cluster, progress, answer) -> ofRows(table.get(), cluster, progress, answer));
  }

  private int ofGame(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    if (along != null) {
      throw Failure.refused(
          "--along is for the rows of a table, as in: period table:DIR --along h1");
    }
    Series series = options.series(Games.named(game, cluster.settings()::folder));
    Question question = question(series);
    long size = max == null ? 0 : question.max() + 1;
    cluster.spareShortRuns();
    Verdict verdict;
    if (out == null) {
      verdict =
          new Searches(cluster, progress)
              .of(series, Tape.inMemory(), size, () -> {})
              .decide(question);
    } else {
      Space heaps = Space.of(series.game(), new long[] {Math.max(0, size - 1)}, false);
      Recipe recipe =
          Recipe.of(new Problem(series.game(), heaps, options.misere, options.remoteness, false));
      Planner planner = cluster.settings().planner(0);
      verdict =
          new PeriodJob(
                  new SolveJob(cluster, progress, Lease.TERM),
                  wanted -> planner.plan(wanted.problem(series.game())))
              .run(
                  new Destination(cluster.settings().folder(out), recipe, overwrite),
                  question,
                  size);
    }
    answer.accept(PeriodReport.of(series, question.claim(), verdict));
    return verdict.counterexample() == null ? 0 : Failure.Kind.DAMAGED.exitStatus();
  }

  private Question question(Series series) {
    Repeat claimed = claim == null ? null : Repeat.parse(claim);
    if (max != null) {
      return Question.upTo(SeriesOptions.max(max, series), claimed);
    }
    long furthest = Math.min(Series.LONGEST_HELD / 4, series.largestReachable());
    boolean mayEnd = claimed != null || Proof.mayClose(series, furthest);
    return new Question(mayEnd ? furthest : FAR_ENOUGH, claimed, PATIENCE);
  }

  private int ofRows(String path, Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    if (max != null || claim != null || out != null || options.misere) {
      throw Failure.refused(
          "--max, --claim, --out and --misere are for a game; a table's rows are read as they are");
    }
    Folder folder = cluster.settings().folder(path);
    Table table = Table.of(folder, Table.manifest(folder), false);
    Problem problem = table.problem();
    List<String> columns = problem.space().columns();
    if (!(problem.space() instanceof HeapSpace)
        || columns.size() != 2
        || problem.pOnly()
        || (options.remoteness && !problem.remoteness())) {
      throw Failure.refused(
          "rows need a table of two heaps with their %s, but %s holds %s"
              .formatted(
                  options.remoteness ? "remoteness" : "values",
                  folder.path(""),
                  Recipe.of(problem).describe()));
    }
    int axis = along == null ? -1 : columns.indexOf(along.strip().toLowerCase(Locale.ROOT));
    if (axis < 0) {
      throw Failure.refused("--along must name the heap that varies in a row: h0 or h1");
    }
    Rows rows = new Rows(table, axis, options.remoteness ? 1 : 0);
    answer.accept(
        PeriodReport.ofRows(problem, axis, new RowPeriodsJob(cluster, progress).run(rows)));
    return 0;
  }
}
