package dev.nimbus.api.command;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Memory;
import dev.nimbus.core.Progress;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.solve.SurveyJob;
import dev.nimbus.family.partizan.check.EscapeCertificate;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.rules.RegionRange;
import dev.nimbus.family.partizan.trap.AngelPosition;
import dev.nimbus.family.partizan.trap.AngelStrategy;
import dev.nimbus.family.partizan.trap.Budget;
import dev.nimbus.family.partizan.trap.DevilStrategy;
import dev.nimbus.family.partizan.trap.RegionSweep;
import dev.nimbus.family.partizan.trap.TrapSearch;
import dev.nimbus.table.certificate.CertificateReader;
import dev.nimbus.table.certificate.CertificateWriter;
import dev.nimbus.table.commit.OutputFile;
import dev.nimbus.table.commit.SurveyFolder;
import dev.nimbus.table.format.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides who wins the Angel game in a large region.
 *
 * @param nodes the most nodes of decision diagrams for a region, or null for the usual number
 * @param time the most for a region
 */
public record Trap(String game, @Nullable Integer nodes, Duration time) {

  /** A certificate that was written. */
  public record Written(String path, int claims, String winner, boolean devilMovesFirst) {}

  /** The verdicts from the centre, for each first mover. */
  public record Centre(RegionSweep.Row verdicts, @Nullable Written certificate) {}

  /** The verdict of one position. */
  public record Decided(String game, String position, String winner, String method) {}

  /** The verdicts of many regions, and the folder of their table, if one was written. */
  public record Sweep(
      RegionRange range,
      List<RegionSweep.Row> regions,
      @Nullable String path,
      @Nullable String verdicts) {}

  /** Whether the game has ranges of sizes, and so stands for many regions. */
  public boolean isSweep() {
    return RegionRange.of(game).isPresent();
  }

  /**
   * The strategy of {@code winner} goes to the file {@code certificate}, if one is named. With no
   * winner named, it is the devil's if he wins at all.
   */
  public Centre fromCentre(
      Session session, @Nullable String certificate, @Nullable String winner, Outputs outputs) {
    if (winner != null && (certificate == null || !AngelRules.SIDES.contains(winner))) {
      throw Failure.refused(
          "%s is angel or devil, and says whose %s to write"
              .formatted(Setting.WINNER, Setting.CERTIFICATE));
    }
    AngelRules region = region(session);
    Budget budget = budget();
    OutputFile file =
        certificate == null
            ? null
            : outputs.file(
                certificate,
                head ->
                    CertificateReader.begins(head, List.of("game " + region.spec()))
                        && (winner == null || winner.equals(winnerIn(head, region))));
    // One side's proof must not be lost to the other's.
    String side =
        winner == null && file != null && !outputs.overwrite() && file.location().size("") > 0
            ? winnerIn(OutputFile.head(file.location()), region)
            : winner;
    Progress progress = session.cluster().progress();
    TrapSearch search = TrapSearch.decide(region, TrapSearch.openings(region), budget, progress);
    return new Centre(
        RegionSweep.Row.of(region, search),
        file == null ? null : write(search, region, side, file, progress));
  }

  private static String winnerIn(String head, AngelRules region) {
    return CertificateReader.begins(
            head, List.of("game " + region.spec(), "kind " + EscapeCertificate.KIND.name()))
        ? "angel"
        : "devil";
  }

  private static @Nullable Written write(
      TrapSearch search,
      AngelRules region,
      @Nullable String winner,
      OutputFile file,
      Progress progress) {
    DevilStrategy trap = "angel".equals(winner) ? null : search.strategy().orElse(null);
    if (trap != null) {
      file.write(trap.lines());
      return new Written(file.path(), trap.claims(), "devil", trap.devilMovesFirst());
    }
    AngelStrategy escape = "devil".equals(winner) ? null : search.escape().orElse(null);
    if (escape == null) {
      Outputs.noteUnwritten(file, progress);
      return null;
    }
    return new Written(
        new CertificateWriter(file, List.of("game " + region.spec())).write(escape.lines()),
        escape.claims(),
        "angel",
        escape.devilMovesFirst());
  }

  public List<Decided> fromPositions(Session session, List<String> positions) {
    AngelRules region = region(session);
    Budget budget = budget();
    List<Decided> verdicts = new ArrayList<>();
    for (AngelPosition position :
        positions.stream().map(text -> AngelPosition.parse(region, text)).toList()) {
      TrapSearch.Verdict verdict =
          TrapSearch.decide(region, List.of(position), budget, session.cluster().progress())
              .verdict(0);
      verdicts.add(
          new Decided(region.spec(), position.format(region), verdict.winner(), verdict.method()));
    }
    return verdicts;
  }

  public Sweep sweep(Session session, @Nullable String out, boolean overwrite) {
    RegionRange range =
        RegionRange.of(game)
            .orElseThrow(
                () ->
                    Failure.refused(
                        Setting.OUT + " is for ranges of sizes, as in angel:5..12x5..12"));
    TrapSearch.region(range.largest());
    Budget budget = Budget.of(nodes, time, session.cluster().settings().taskBytes());
    SurveyJob<RegionSweep.Row> job =
        new SurveyJob<>(new RegionSweep(range.regions(), budget), region -> Map.of());
    SurveyFolder.Topic topic =
        new SurveyFolder.Topic(
            SurveyFolder.Kind.REGIONS,
            range.spec() + Setting.NODES.typed(nodes) + Setting.SECONDS.typed(time.toSeconds()),
            null,
            Goal.values(false),
            null);
    if (out == null) {
      return new Sweep(range, rows(job.run(topic, session.cluster())), null, null);
    }
    Folder folder = session.folder(out);
    SurveyFolder survey = new SurveyFolder(folder, topic, overwrite);
    SurveyFolder.Summary summary = job.run(survey, session.cluster());
    return new Sweep(range, rows(summary), folder.path(""), folder.path(survey.part()));
  }

  private static List<RegionSweep.Row> rows(SurveyFolder.Summary summary) {
    return requireNonNull(summary.verdicts()).stream()
        .map(row -> Json.convert(row, RegionSweep.Row.class))
        .toList();
  }

  private AngelRules region(Session session) {
    return TrapSearch.region(session.catalogue().builtIn(game));
  }

  private Budget budget() {
    return Budget.of(nodes, time, Memory.TRAP_SEARCH.bytes());
  }
}
