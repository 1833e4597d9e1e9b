package dev.nimbus.cli;

import dev.nimbus.duel.Duel;
import dev.nimbus.edgelist.Intake;
import dev.nimbus.error.Words;
import dev.nimbus.plan.Estimate;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.spark.SolveJob;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Draft;
import dev.nimbus.table.Job;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What {@code solve} and {@code info} say about a table. */
final class TableReport {
  private static final int BAR_WIDTH = 30;

  private TableReport() {}

  static Report of(Recipe recipe, long positions) {
    Report report =
        new Report(recipe.describe())
            .data("game", recipe.game())
            .data("heaps", recipe.max().size())
            .data("max", recipe.max())
            .data("misere", recipe.misere())
            .data("remoteness", recipe.remoteness())
            .data("sorted", recipe.sorted())
            .data("p_only", recipe.pOnly());
    if (recipe.input() != null) {
      report.data("loopy", recipe.loopy());
    }
    // A graph has no size until it is solved.
    return positions == 0
        ? report.data("positions", null)
        : report.count("positions", "positions", positions);
  }

  /** Adds what was read of a graph: nothing, if its edges were stored already. */
  static Report solved(Folder folder, SolveJob.Outcome outcome) {
    Report report = finished(folder, outcome.manifest());
    Intake.Counts read = outcome.read();
    if (outcome.manifest().job().recipe().input() != null) {
      report
          .data("files_read", read.files())
          .data("lines_read", read.lines())
          .data("edges_read", read.edges());
    }
    return read.files() == 0
        ? report
        : report.line(
            "read",
            String.join(
                ", ",
                Words.count(read.files(), "file"),
                Words.count(read.lines(), "line"),
                Words.count(read.edges(), "edge")));
  }

  static Report finished(Folder folder, Manifest manifest) {
    Job job = manifest.job();
    Totals totals = manifest.totals();
    boolean hasValues = !job.recipe().pOnly() && !job.recipe().loopy() && totals.sides() == null;
    Report report =
        of(job.recipe(), job.positions())
            .data("complete", true)
            .data("rows", manifest.rows())
            .data("p_positions", null)
            .data("max_grundy", null)
            .data("grundy_sum", hasValues ? totals.grundySum() : null)
            .data("remoteness_sum", job.recipe().remoteness() ? totals.remotenessSum() : null);
    if (job.recipe().winner() == null) {
      report.count("p_positions", "P-positions", totals.pPositions());
    }
    if (totals.sides() != null) {
      addSides(report, job.recipe(), totals.sides());
    }
    if (hasValues) {
      report.count("max_grundy", "largest value", totals.maxGrundy());
    }
    Totals.Graph graph = totals.graph();
    if (graph != null) {
      report
          .count("edges", "edges", graph.edges())
          .data("edges_digest", graph.edgesDigest())
          .data("rounds", job.layout().waves())
          .data("layers", null)
          .data("draws", 0);
      if (job.recipe().loopy()) {
        report.count("draws", "draws", graph.draws());
      } else {
        report.count("layers", "layers", graph.layers());
      }
    }
    return report
        .data("digest", manifest.digest())
        .data("p_positions_digest", totals.pPositionsDigest())
        .data("method", job.layout().method())
        .data("blocks", job.layout().blocks())
        .data("bytes", manifest.bytes())
        .data("path", folder.path(""))
        .line("digest", manifest.digest())
        .line("table", "%s (%s)".formatted(folder.path(""), Estimate.bytes(manifest.bytes())));
  }

  private static void addSides(Report report, Recipe recipe, Totals.Sides totals) {
    List<String> sides = ((Duel) Catalogue.game(recipe.game())).sides();
    Map<String, Map<String, Long>> wins = new TreeMap<>();
    Map<String, Map<String, Long>> plies = new TreeMap<>();
    for (int winner = 0; winner < 2; winner++) {
      String name = sides.get(winner);
      if (recipe.winner() == null || recipe.winner().equals(name)) {
        wins.put(name, byMover(sides, totals.wins(), winner));
        plies.put(name, byMover(sides, totals.plies(), winner));
        report.line(
            "won by " + name,
            "%,d with %s to move, %,d with %s to move"
                .formatted(
                    totals.wins().get(winner),
                    sides.get(0),
                    totals.wins().get(2 + winner),
                    sides.get(1)));
      }
    }
    report.data("winner", recipe.winner()).data("wins", wins).data("plies_sums", plies);
  }

  private static Map<String, Long> byMover(List<String> sides, List<Long> totals, int winner) {
    return new TreeMap<>(
        Map.of(
            sides.get(0) + "_to_move",
            totals.get(winner),
            sides.get(1) + "_to_move",
            totals.get(2 + winner)));
  }

  static Report unfinished(Draft draft) throws IOException {
    Job job = draft.job();
    Report report = of(job.recipe(), job.positions()).data("complete", false);
    Stream.of("rows", "p_positions", "max_grundy", "digest").forEach(key -> report.data(key, null));
    int done = draft.finishedBlocks().length;
    return report
        .data("blocks", job.layout().blocks())
        .data("blocks_done", done)
        .data("path", draft.folder().path(""))
        .line(
            "unfinished",
            (job.recipe().input() == null
                    ? "%,d of %,d blocks are done".formatted(done, job.layout().blocks())
                    : "the edges of %,d blocks are stored".formatted(done))
                + "; the same solve resumes it");
  }

  static void addHistogram(Report report, List<Long> histogram) {
    List<Map<String, Long>> buckets = new ArrayList<>();
    long most = histogram.stream().max(Long::compare).orElse(1L);
    String format = "%," + "%,d".formatted(most).length() + "d %s";
    for (int bucket = 0; bucket < histogram.size(); bucket++) {
      long from = Totals.bucketStart(bucket);
      long to = Totals.bucketStart(bucket + 1) - 1;
      long count = histogram.get(bucket);
      buckets.add(new TreeMap<>(Map.of("from", from, "to", to, "count", count)));
      String bar = "#".repeat((int) Math.round((double) count / most * BAR_WIDTH));
      report.line(
          from == to ? "value " + from : from + ".." + to,
          String.format(format, count, bar).stripTrailing());
    }
    report.data("histogram", buckets);
  }
}
