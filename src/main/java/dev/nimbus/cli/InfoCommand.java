package dev.nimbus.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.api.command.Info;
import dev.nimbus.api.command.Session;
import dev.nimbus.table.format.Totals;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code nimbus info}. */
@Command(
    name = "info",
    description =
        "Describe a table (its game, size, digest and histogram of values), a family or a survey.",
    footer = "  nimbus info tables/wythoff")
final class InfoCommand extends Subcommand {
  private static final int BAR_WIDTH = 30;

  @Parameters(paramLabel = "DIR", converter = TablePath.class, description = "The table's folder.")
  private String directory;

  @Override
  public void run() {
    Info info = new Info(directory);
    Session session = Session.local();
    nimbus.print(
        info.survey(session)
            .map(SurveyReport::of)
            .or(() -> info.series(session).map(InfoCommand::report))
            .orElseGet(() -> report(info.run(session))));
  }

  private static Report report(Info.SeriesResult series) {
    Report report = new Report(series.pattern());
    List<ObjectNode> tables = new ArrayList<>();
    for (Info.Member member : series.members()) {
      Report table =
          member.table() == null ? new Report("").data("complete", false) : report(member.table());
      tables.add(table.member(member.parameters()));
      TableReport.addMember(report, member.parameters(), member.table());
    }
    return report.line("tables", series.path()).data("path", series.path()).data("tables", tables);
  }

  private static Report report(Info.Result table) {
    Report report = TableReport.of(table);
    if (table.manifest() != null) {
      addHistogram(report, table.manifest().totals().histogram());
    }
    return report;
  }

  private record Bucket(long count, long from, long to) {}

  private static void addHistogram(Report report, List<Long> histogram) {
    List<Bucket> buckets = new ArrayList<>();
    long most = histogram.stream().max(Long::compare).orElse(1L);
    String format = "%," + "%,d".formatted(most).length() + "d %s";
    for (long count : histogram) {
      long from = Totals.bucketStart(buckets.size());
      long to = Totals.bucketStart(buckets.size() + 1) - 1;
      buckets.add(new Bucket(count, from, to));
      String bar = "#".repeat((int) Math.round((double) count / most * BAR_WIDTH));
      report.line(
          from == to ? "value " + from : from + ".." + to,
          String.format(format, count, bar).stripTrailing());
    }
    report.data("histogram", buckets);
  }
}
