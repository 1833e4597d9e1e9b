package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.plan.Plan;
import dev.nimbus.spark.ClaimsJob;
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
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code solve} is to compute, as the command and the Java API both take it. */
@Command
public final class Solving {

  @Mixin private ProblemOptions problem;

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

  public static Solving parse(String game, List<String> options) {
    Solving solving = new Solving();
    try {
      new CommandLine(solving)
          .setExpandAtFiles(false)
          .parseArgs(Stream.concat(options.stream(), Stream.of("--", game)).toArray(String[]::new));
      return solving;
    } catch (CommandLine.ParameterException e) {
      throw Failure.refused(String.valueOf(e.getMessage())).because(e);
    }
  }

  public SolveJob.Outcome write(Cluster cluster, Progress progress, Folder folder)
      throws IOException {
    Optional<GraphPlan> graph = problem.graph(cluster.settings());
    if (graph.isPresent()) {
      return new GraphJob(cluster, progress, Lease.TERM).run(graph.get(), folder, overwrite, force);
    }
    Plan plan = problem.plan(cluster.settings());

    new ClaimsJob(cluster, progress).beforeSolving(plan);
    Destination destination = new Destination(folder, Recipe.of(plan.problem()), overwrite);
    return new SolveJob(cluster, progress, Lease.TERM).run(destination, plan, force);
  }
}
