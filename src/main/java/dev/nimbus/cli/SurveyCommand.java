package dev.nimbus.cli;

import dev.nimbus.plan.Series;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.rules.Family;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.SurveyJob;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Lease;
import dev.nimbus.table.SurveyFolder;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus survey}. */
@Command(
    name = "survey",
    description = "Run period on a family of games. Run the same command again to resume it.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus survey '0.???' --max 65536 --out surveys/octal",
      "  nimbus survey subtract:subsets=12 --max 10000 --out surveys/subtraction"
    })
final class SurveyCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;
  @Mixin private SeriesOptions options;
  @Mixin private SparkOptions spark;

  @Parameters(
      paramLabel = "PATTERN",
      description =
          "A code with ? for each free octal digit, subtract:subsets=N or allbut:subsets=N.")
  private String pattern;

  @Option(
      names = "--max",
      paramLabel = "N",
      required = true,
      order = 1,
      description = "The largest heap to compute.")
  private String bound = "";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      order = 2,
      description = "The verdicts go to DIR/periods, as Parquet.")
  private String out = "";

  @Option(names = "--overwrite", order = 10, description = "Replace the folder's survey.")
  private boolean overwrite;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::survey);
  }

  private int survey(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    Family family = Family.of(pattern);
    List<Series> games = family.specs().stream().map(Catalogue::game).map(options::series).toList();
    long max = SeriesOptions.max(bound, games.get(0));
    games.forEach(series -> series.requireReachable(max));
    SurveyFolder.Topic topic =
        new SurveyFolder.Topic(family.pattern(), max, options.misere, options.remoteness);
    Folder folder = cluster.settings().folder(out);
    SurveyFolder.Summary summary =
        new SurveyJob(cluster, progress, Lease.TERM)
            .run(new SurveyFolder(folder, topic), games, overwrite);
    answer.accept(
        new Report(topic.describe())
            .data("pattern", topic.pattern())
            .data("max", max)
            .count("games", "games", summary.games())
            .count("proved", "proved", summary.proved())
            .count("open", "open", summary.games() - summary.proved())
            .data("path", folder.path(""))
            .line("verdicts", folder.path("periods")));
    return 0;
  }
}
