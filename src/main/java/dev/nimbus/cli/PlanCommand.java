package dev.nimbus.cli;

import dev.nimbus.error.Words;
import dev.nimbus.plan.Estimate;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.spark.GraphJob;
import dev.nimbus.spark.GraphPlan;
import dev.nimbus.spark.Settings;
import dev.nimbus.table.Recipe;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus plan}. */
@Command(
    name = "plan",
    description = "Estimate what solve would take, without computing anything.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus plan wythoff --max 100000",
      "  nimbus plan wythoff:3 --max 65535 --p-only --partitions 256"
    })
final class PlanCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;
  @Mixin private ProblemOptions problem;
  @Mixin private SparkOptions spark;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 2,
      description = "The folder whose disk must hold the table. Default: this one.")
  private @Nullable String out;

  @Option(
      names = "--overwrite",
      order = 24,
      description = "Replace the file of --report, whatever it holds.")
  boolean overwrite;

  /** Accepted so that any solve becomes a plan by changing one word. */
  @Option(names = "--force", hidden = true)
  boolean force;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, (cluster, progress, answer) -> plan(cluster.settings(), answer));
  }

  private int plan(Settings settings, Consumer<Report> answer) throws IOException {
    String place = out == null && settings.isLocal() ? "." : out;
    long free = place == null ? Long.MAX_VALUE : settings.folder(place).freeBytes();
    Optional<GraphPlan> graph = problem.graph(settings);
    Report report =
        graph.isPresent()
            ? forecast(graph.get(), settings, free)
            : estimate(problem.plan(settings), settings, free);

    if (place == null) {
      report.line("not checked", "whether the disk is large enough; give --out");
    }
    answer.accept(report);
    return 0;
  }

  private static Report fit(Report report, Optional<String> obstacle) {
    obstacle.ifPresent(cause -> report.line("does not fit", cause));
    return report.data("fits", obstacle.isEmpty()).data("problem", obstacle.orElse(null));
  }

  private Report forecast(GraphPlan plan, Settings settings, long free) throws IOException {
    GraphPlan.Forecast forecast = plan.forecast(plan.intake(nimbus::note), settings);
    Report report =
        TableReport.of(GraphJob.recipe(plan, ""), 0)
            .data("edges", forecast.edges())
            .data("method", forecast.strategy().label())
            .data("tasks", forecast.blocks())
            .line(
                "input",
                Estimate.bytes(plan.input().bytes())
                    + " in "
                    + Words.count(plan.input().count(), "file"))
            .line("edges", "about %,d, by the first lines".formatted(forecast.edges()))
            .line("method", forecast.strategy().label())
            .line("tasks", "about " + Words.count(forecast.blocks(), "block"));
    return fit(
        needs(report, forecast.taskBytes(), forecast.tableBytes(), forecast.scratchBytes()),
        forecast.obstacle(free));
  }

  private static Report needs(Report report, long task, long table, long scratch) {
    return report
        .data("task_memory_bytes", task)
        .data("table_bytes", table)
        .data("scratch_bytes", scratch)
        .data("disk_bytes", (long) ((double) table + scratch))
        .line("memory", "about %s a task".formatted(Estimate.bytes(task)))
        .line(
            "disk",
            "about %s of table and %s of scratch"
                .formatted(Estimate.bytes(table), Estimate.bytes(scratch)));
  }

  private static Report estimate(Plan plan, Settings settings, long free) {
    Estimate estimate = Estimate.of(plan, settings.cores());
    Report report = describe(plan, estimate, settings.cores());
    if (plan.method() == Method.SEQUENCE) {
      report.line(
          "not counted", "the time of the one-heap sequence, which the rules do not foretell");
    }
    if (estimate.boundaryShare() > 0.5) {
      report.line("advice", "boundaries dominate; more memory a task allows larger blocks");
    }
    return fit(report, estimate.obstacle(settings.taskBytes(), free));
  }

  private static Report describe(Plan plan, Estimate estimate, int cores) {
    double tasksAWave = (double) estimate.blocks() / estimate.waves();
    String shape =
        LongStream.of(plan.shape()).mapToObj(Long::toString).collect(Collectors.joining(" x "));
    Report report =
        TableReport.of(Recipe.of(plan.problem()), estimate.positions())
            .data("method", plan.method().label())
            .data("block_shape", plan.shape())
            .data("tasks", estimate.blocks())
            .data("waves", estimate.waves())
            .data("mean_tasks_a_wave", tasksAWave)
            .data("moved_bytes", estimate.movedBytes())
            .data("boundary_share", estimate.boundaryShare())
            .data("cores", cores)
            .data("cpu_seconds", estimate.cpuSeconds())
            .data("seconds", estimate.wallSeconds())
            .line("method", plan.method().label())
            .line("tasks", Words.count(estimate.blocks(), "block") + " of " + shape)
            .line(
                "waves", "%,d, of %,.1f tasks on average".formatted(estimate.waves(), tasksAWave));
    return needs(report, estimate.taskBytes(), estimate.tableBytes(), estimate.scratchBytes())
        .line(
            "moved",
            "about %s between tasks, in %.0f%% of their time"
                .formatted(Estimate.bytes(estimate.movedBytes()), 100 * estimate.boundaryShare()))
        .line(
            "time",
            "about %s on %,d cores, busy %.0f%% of it"
                .formatted(
                    ProgressDisplay.time(estimate.wallSeconds()),
                    cores,
                    100 * estimate.cpuSeconds() / cores / estimate.wallSeconds()));
  }
}
