package dev.nimbus.cli;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.error.Failure;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.rules.Sweep;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.Settings;
import dev.nimbus.spark.SweepJob;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.SurveyFolder;
import dev.nimbus.trap.Budget;
import dev.nimbus.trap.Situation;
import dev.nimbus.trap.Strategy;
import dev.nimbus.trap.Trap;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus trap}. */
@Command(
    name = "trap",
    description = "Decide who wins the Angel game from the centre of a large empty region.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimbus trap angel:8x8,piece=duke",
      "  nimbus trap angel:35x35 --certificate king.txt",
      "  nimbus trap angel:4x5 --position .xxx./x.A.x/x...x/.xx..:devil",
      "  nimbus trap angel:5..12x5..12,piece=duke --out sweeps/duke"
    })
final class TrapCommand implements Callable<Integer> {

  @ParentCommand private Nimbus nimbus;
  @Mixin private SparkOptions spark;

  @Parameters(
      paramLabel = "GAME",
      description =
          "angel:RxC[,power=K][,bites=Q][,piece=duke]. R and C may be ranges, as in 5..12.")
  private String game;

  @Option(
      names = "--certificate",
      paramLabel = "FILE",
      order = 1,
      description = "Write the devil's strategy, if he wins, for verify to check.")
  private @Nullable String certificate;

  @Option(
      names = "--position",
      paramLabel = "POSITION",
      order = 2,
      description = "Decide this position instead; may be repeated.")
  private List<String> positions = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      order = 3,
      description = "For ranges: the verdicts go to DIR/regions, as Parquet.")
  private @Nullable String out;

  @Option(
      names = "--nodes",
      paramLabel = "N",
      order = 4,
      description =
          "The most nodes of diagrams for a region. Default: 16,777,216, if they fit the memory.")
  private @Nullable Integer nodes;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      order = 5,
      description = "The most time for a region. Default: ${DEFAULT-VALUE}.")
  private int seconds = 20;

  @Option(
      names = "--overwrite",
      order = 10,
      description = "Replace the folder's sweep, or a file that is no certificate of this game.")
  private boolean overwrite;

  @Override
  public Integer call() throws IOException {
    return spark.run(nimbus, this::trap);
  }

  private int trap(Cluster cluster, Progress progress, Consumer<Report> answer) throws IOException {
    Optional<Sweep> sweep = Sweep.of(game);
    if ((certificate != null && !positions.isEmpty())
        || (sweep.isPresent() && (certificate != null || !positions.isEmpty()))) {
      throw Failure.refused("give only one of --certificate, --position and ranges of sizes");
    }
    if (sweep.isPresent() || out != null) {
      answer.accept(
          sweep(
              sweep.orElseThrow(
                  () -> Failure.refused("--out is for ranges of sizes, as in angel:5..12x5..12")),
              cluster,
              progress));
      return 0;
    }
    Pursuit region = Trap.region(Catalogue.game(game));
    Budget budget = budget(Runtime.getRuntime().maxMemory() * 3 / 4);
    if (positions.isEmpty()) {
      answer.accept(fromCentre(region, budget, cluster.settings(), progress));
      return 0;
    }
    List<Situation> asked = positions.stream().map(text -> Situation.parse(region, text)).toList();
    for (Situation situation : asked) {
      Trap trap = Trap.decide(region, List.of(situation), budget, listener(progress));
      answer.accept(TrapReport.ofPosition(region, situation, trap.verdict(0)));
    }
    return 0;
  }

  private Budget budget(long bytes) {
    if (seconds < 1 || (nodes != null && (nodes < 1 || nodes > Budget.MOST_NODES))) {
      throw Failure.refused(
          "--seconds must be at least 1, and --nodes from 1 to %,d".formatted(Budget.MOST_NODES));
    }
    return new Budget(
        nodes == null ? Budget.usualNodes(bytes) : nodes, Duration.ofSeconds(seconds));
  }

  private static Trap.Listener listener(Progress progress) {
    return new Trap.Listener() {
      @Override
      public void begin(String method) {
        progress.start("squares (" + method + ")", 0, 0, 0);
      }

      @Override
      public void step() {
        progress.advance(1);
      }
    };
  }

  private Report fromCentre(Pursuit region, Budget budget, Settings settings, Progress progress)
      throws IOException {
    OutputFile file =
        certificate == null
            ? null
            : nimbus
                .invocation(settings::folder)
                .output(certificate, head -> CertificateFile.isOf(region.spec(), head));
    Trap trap = Trap.decide(region, Trap.openings(region), budget, listener(progress));
    Report report = TrapReport.ofCentre(region, trap).data("certificate", null);
    if (file == null) {
      return report;
    }
    Optional<Strategy> strategy = trap.strategy();
    if (strategy.isEmpty()) {
      if (file.location().size("") > 0) {
        progress.note(file.path() + " is left as it was, and is not from this run");
      }
      return report.line("certificate", "none is written, as no win of the devil's was proved");
    }
    CertificateFile.write(strategy.get(), file);
    return report
        .data("certificate", file.path())
        .data("claims", strategy.get().claims())
        .line(
            "certificate",
            "%s: %,d claims, for %s"
                .formatted(
                    file.path(),
                    strategy.get().claims(),
                    strategy.get().devilMovesFirst()
                        ? "the devil moving first"
                        : "either first mover"));
  }

  private Report sweep(Sweep sweep, Cluster cluster, Progress progress) throws IOException {
    Trap.region(sweep.largest());
    Budget budget = budget(cluster.settings().taskBytes());
    SweepJob job = new SweepJob(cluster, progress, budget);
    if (out == null) {
      return TrapReport.ofSweep(sweep, job.run(sweep.regions())).data("path", null);
    }
    Folder folder = cluster.settings().folder(out);
    String topic =
        sweep.spec() + (nodes == null ? "" : " --nodes " + nodes) + " --seconds " + seconds;
    return TrapReport.ofSweep(
            sweep, job.run(sweep.regions(), SurveyFolder.ofRegions(folder, topic), overwrite))
        .data("path", folder.path(""))
        .line("verdicts", folder.path("regions"));
  }
}
