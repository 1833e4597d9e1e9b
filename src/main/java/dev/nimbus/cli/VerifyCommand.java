package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.period.Proof;
import dev.nimbus.plan.Method;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.Settings;
import dev.nimbus.spark.VerifyJob;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.GraphTable;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus verify}. */
@Command(
    name = "verify",
    description =
        "Check every file and every position of a table, or every claim of a certificate, against the rules.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus verify tables/wythoff",
      "  nimbus verify tables/wythoff --samples 10000 --seed 7",
      "  nimbus verify king.txt"
    })
final class VerifyCommand implements Callable<Integer> {
  @ParentCommand private Nimbus nimbus;
  @Mixin private SparkOptions spark;
  @Mixin private TrustOption trust;

  @Parameters(
      paramLabel = "DIR",
      converter = TablePath.class,
      description = "The table's folder, or a certificate's file.")
  private String directory;

  @Option(
      names = "--samples",
      paramLabel = "N",
      order = 1,
      description =
          "How many positions to draw and also check against the plain list of their options. Default: ${DEFAULT-VALUE}.")
  private int samples = 256;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 2,
      description = "Chooses the sample. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      order = 3,
      description =
          "Where tasks leave data for each other. Default: the temporary folder, or on a cluster the table's.")
  private @Nullable String scratch;

  @Option(
      names = "--overwrite",
      order = 24,
      description = "Replace the file of --report, whatever it holds.")
  boolean overwrite;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::verify);
  }

  private int verify(Cluster cluster, Progress progress, Consumer<Report> answer)
      throws IOException {
    if (samples < 0) {
      throw Failure.refused("--samples cannot be negative, but is " + samples);
    }
    Settings settings = cluster.settings();
    Folder folder = settings.folder(directory);
    String shared = settings.isLocal() ? System.getProperty("java.io.tmpdir") : directory;
    VerifyJob job = new VerifyJob(cluster, progress);
    try {
      if (folder.exists("")) {
        answer.accept(CertificateFile.verify(folder));
        return 0;
      }
      Manifest manifest = Table.manifest(folder);
      Report report =
          check(job, folder, manifest, settings.folder(scratch == null ? shared : scratch));
      answer.accept(report.data("digest", manifest.digest()).line("digest", manifest.digest()));
      return 0;
    } catch (Failure failure) {
      if (failure.kind() != Failure.Kind.DAMAGED) {
        throw failure;
      }
      answer.accept(report(job, "NOT VALID: " + failure.getMessage(), failure.getMessage()));
      return failure.kind().exitStatus();
    }
  }

  private Report check(VerifyJob job, Folder folder, Manifest manifest, Folder letters)
      throws IOException {
    String title = "valid: " + manifest.job().recipe().describe();
    Optional<GraphTable> graph = GraphTable.of(folder, manifest);
    if (graph.isPresent()) {
      job.run(graph.get(), manifest, letters);
      return report(job, title, null)
          .line(
              "checked",
              "all %,d vertices, against the %,d stored edges"
                  .formatted(job.checked(), manifest.totals().edges()));
    }
    Table table = Table.of(folder, manifest, trust.trusted);
    job.run(table, manifest, letters, seed, samples);
    String how =
        table.plan().methodToCheck() == Method.PLAIN
                || (table.plan().method() == Method.SEQUENCE
                    && manifest.job().recipe().rules() != null)
            ? "the list of their options"
            : "the game's declared moves";
    Report report = report(job, title, null);
    for (Proof proof : job.proofs()) {
      report.line(
          "periodic",
          "%s (%s), which vouches for the heaps from %,d on"
              .formatted(proof.repeat().describe(), proof.theorem(), proof.size()));
    }
    return report
        .line("checked", "all %,d positions, against %s".formatted(job.checked(), how))
        .line(
            "sampled",
            "%,d positions (seed %d), against the plain list of options"
                .formatted(job.sampled(), seed));
  }

  private Report report(VerifyJob job, String title, @Nullable String problem) {
    return new Report(title)
        .data("valid", problem == null)
        .data("checked", job.checked())
        .data("sampled", job.sampled())
        .data("seed", seed)
        .data("problem", problem);
  }
}
