package dev.nimbus.cli;

import dev.nimbus.plan.Plan;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.GraphJob;
import dev.nimbus.spark.GraphPlan;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.SolveJob;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Destination;
import dev.nimbus.table.Lease;
import dev.nimbus.table.Recipe;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus solve}. */
@Command(
    name = "solve",
    description = "Compute a table. Run the same command again to resume it.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus solve wythoff --max 4095 --out tables/wythoff",
      "  nimbus solve wythoff:3 --max 1023 --p-only --out tables/wythoff3",
      "  nimbus solve slow:5,3 --max 30 --sorted --misere --remoteness --out tables/s",
      "  nimbus solve moves:1,0+/0,1+/2,1 --max 20,100000 --out tables/strip",
      "  nimbus solve graph:edges.csv --loopy --out tables/graph"
    })
final class SolveCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;
  @Mixin private ProblemOptions problem;
  @Mixin private SparkOptions spark;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 2,
      description = "The table's folder: a path, or a URI such as hdfs://...")
  private String out = "";

  @Option(
      names = "--overwrite",
      order = 10,
      description = "Replace the folder's table, once the new one is computed.")
  private boolean overwrite;

  @Option(
      names = "--force",
      order = 11,
      description = "Try a job that is not expected to fit the disk or the memory.")
  private boolean force;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::solve);
  }

  private int solve(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    long start = System.nanoTime();
    Folder folder = cluster.settings().folder(out);
    SolveJob.Outcome outcome = write(cluster, progress, folder);
    double seconds = Math.round((System.nanoTime() - start) / 1e6) / 1e3;
    answer.accept(
        TableReport.finished(folder, outcome.manifest())
            .data("blocks_computed", outcome.computed())
            .data("blocks_reused", outcome.reused())
            .data("spark_jobs", cluster.jobs())
            .data("seconds", seconds)
            .line(
                "blocks",
                "%,d computed, %,d reused, in %.1f s"
                    .formatted(outcome.computed(), outcome.reused(), seconds)));
    return 0;
  }

  private SolveJob.Outcome write(Cluster cluster, Progress progress, Folder folder)
      throws IOException {
    Optional<GraphPlan> graph = problem.graph(cluster.settings());
    if (graph.isPresent()) {
      return new GraphJob(cluster, progress, Lease.TERM).run(graph.get(), folder, overwrite, force);
    }
    Plan plan = problem.plan(cluster.settings());
    Destination destination = new Destination(folder, Recipe.of(plan.problem()), overwrite);
    return new SolveJob(cluster, progress, Lease.TERM).run(destination, plan, force);
  }
}
