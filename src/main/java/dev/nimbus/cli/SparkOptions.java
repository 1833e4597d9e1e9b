package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.Settings;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  Settings settings() {
    if (partitions != null && partitions < 1) {
      throw Failure.refused("--partitions must be at least 1, not " + partitions);
    }
    return Settings.of(master, conf, partitions == null ? 0 : partitions);
  }

  int run(Nimbus nimbus, Work work) throws IOException {
    Logs.configure(nimbus.verbose);
    Settings settings = settings();
    List<Report> answers = new ArrayList<>();
    // Written at once, so that a bad place is found early and an old answer is not taken for new.
    save(new Report("").data("error", "the job has not finished"), settings);
    int status;
    try (Cluster cluster = new Cluster(settings);
        ProgressDisplay progress = new ProgressDisplay(nimbus.err, ProgressDisplay.onTerminal())) {
      status = work.run(cluster, progress, answers::add);
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      status = nimbus.report(e);
      save(
          new Report("").data("error", Failure.from(e).getMessage()).data("exit_status", status),
          settings);
    }
    for (Report answer : answers) {
      nimbus.print(answer);
      save(answer, settings);
    }
    return status;
  }

  private void save(Report answer, Settings settings) {
    if (report == null) {
      return;
    }
    try {
      Folder.at(report, settings.hadoop())
          .write("", (answer.json() + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw Failure.refused(
              "cannot write the report " + report + ": " + Failure.from(e).getMessage())
          .because(e);
    }
  }
}
