package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs Spark. */
final class SparkOptions {
  @Option(
      names = "--master",
      paramLabel = "URL",
      order = 20,
      description = "Spark's master. Default: local[*], inside this process.")
  private @Nullable String master;

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      order = 21,
      description = "A Spark setting; may be repeated.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--partitions",
      paramLabel = "N",
      order = 22,
      description = "Plan for N tasks at once, and run at most N in a wave.")
  private @Nullable Integer partitions;

  @Option(
      names = "--report",
      paramLabel = "URI",
      order = 23,
      description = "Also write the JSON answer to this file, as cluster deploy mode needs.")
  private @Nullable String report;

  /** A command's work. It returns the exit status, having printed its answer with the consumer. */
  interface Work {
    int run(Cluster cluster, Progress progress, Consumer<Report> answer) throws IOException;
  }

  boolean hasReport() {
    return report != null;
  }

  Settings settings() {
    if (partitions != null && partitions < 1) {
      throw Failure.refused("--partitions must be at least 1, not " + partitions);
    }
    return Settings.of(master, conf, partitions == null ? 0 : partitions);
  }

  int run(Nimbus nimbus, Work work) throws IOException {

    Settings settings = settings();
    Optional<ReportFile> file =
        report == null
            ? Optional.empty()
            : Optional.of(ReportFile.begin(report, nimbus.invocation(settings::folder)));
    List<Report> answers = new ArrayList<>();
    int status;
    try (Cluster cluster = new Cluster(settings);
        ProgressDisplay progress = new ProgressDisplay(nimbus.err, ProgressDisplay.onTerminal())) {
      status = work.run(cluster, progress, answers::add);
    } catch (Throwable e) {
      status = nimbus.report(e);
      file.ifPresent(report -> report.fail(Failure.from(e)));
    }
    try {
      file.filter(report -> !answers.isEmpty()).ifPresent(report -> report.save(answers));
    } finally {
      answers.forEach(nimbus::print);
    }
    return status;
  }
}
