package dev.nimbus.cli;

import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.SolveJob;
import dev.nimbus.storage.Folder;
import java.io.IOException;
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
      "  nimbus solve chomp:12x14 --p-only --out tables/chomp",
      "  nimbus solve angel:5x5 --winner devil --out tables/angel",
      "  nimbus solve rules:jobs/FibonacciNim.java --max 200 --out tables/fibonacci",
      "  nimbus solve graph:edges.csv --loopy --out tables/graph"
    })
final class SolveCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;
  @Mixin private Solving solving;
  @Mixin private SparkOptions spark;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 2,
      description = "The table's folder: a path, or a URI such as hdfs://...")
  private String out = "";

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::solve);
  }

  private int solve(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    long start = System.nanoTime();
    Folder folder = cluster.settings().folder(out);
    SolveJob.Outcome outcome = solving.write(cluster, progress, folder);
    double seconds = Math.round((System.nanoTime() - start) / 1e6) / 1e3;
    answer.accept(
        TableReport.solved(folder, outcome)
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
}
