package dev.nimbus.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.api.command.Session;
import dev.nimbus.api.command.Solve;
import dev.nimbus.api.command.SolveSeries;
import dev.nimbus.core.Words;
import dev.nimbus.engine.solve.TableJob;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code nimbus solve}. */
@Command(
    name = "solve",
    description = "Compute a table. Run the same command again to resume it.",
    footer = {
      "  nimbus solve wythoff --max 4095 --out tables/wythoff",
      "  nimbus solve wythoff:3 --max 1023 --p-only --out tables/wythoff3",
      "  nimbus solve slow:5,3 --max 30 --sorted --misere --remoteness --out tables/s",
      "  nimbus solve moves:1,0+/0,1+/2,1 --max 20,100000 --out tables/strip",
      "  nimbus solve chomp:12x14 --p-only --out tables/chomp",
      "  nimbus solve angel:5x5 --winner devil --out tables/angel",
      "  nimbus solve rules:jobs/fibonacci.game --max 200 --out tables/fibonacci",
      "  nimbus solve cram:5x5 --from start --out tables/cram",
      "  nimbus solve rules:jobs/st-wythoff.game --for s=1..3 --for t=1..3 --max 300 --out tables/st",
      "  nimbus solve graph:edges.csv --loopy --out tables/graph"
    })
final class SolveCommand extends SparkCommand {
  @Mixin private SolveOptions problem;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "The table's folder: a path, or a URI such as hdfs://...")
  private String out = "";

  @Mixin private SeriesOption series;

  @Override
  List<Report> answer(Session session) {
    Solve request = problem.request(overwrite);
    return List.of(
        series.ranges.isEmpty()
            ? report(request.run(session, out))
            : report(new SolveSeries(request, series.ranges).run(session, out)));
  }

  private static Report report(SolveSeries.Result series) {
    Report report = new Report(series.pattern());
    List<ObjectNode> tables = new ArrayList<>();
    for (SolveSeries.Member member : series.members()) {
      tables.add(report(member.result()).member(member.parameters()));
      TableReport.addMember(report, member.parameters(), member.result().table());
    }
    return report.line("tables", series.path()).data("path", series.path()).data("tables", tables);
  }

  private static Report report(Solve.Result result) {
    Report report = TableReport.of(result.table());
    TableJob.Read read = result.outcome().read();
    if (read != null) {
      report.data(read);
    }
    if (read != null && read.filesRead() > 0) {
      report.line(
          "read",
          "%s, %s, %s",
          Words.count(read.filesRead(), "file"),
          Words.count(read.linesRead(), "line"),
          Words.count(read.edgesRead(), "edge"));
    }
    long computed = result.outcome().computed();
    long reused = result.table().blocksDone() - computed;
    return report
        .data("blocks_computed", computed)
        .data("blocks_reused", reused)
        .data("positions_reused", result.outcome().copied())
        .data("spark_jobs", result.sparkJobs())
        .data("seconds", result.seconds())
        .line("blocks", "%,d computed, %,d reused, in %.1f s", computed, reused, result.seconds());
  }
}
