package dev.nimbus.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.api.command.Survey;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.quotient.QuotientRow;
import dev.nimbus.table.commit.SurveyFolder;
import dev.nimbus.table.format.Json;
import java.util.List;
import java.util.Map;

/** What {@code survey} and {@code info} say about a survey. */
final class SurveyReport {
  private SurveyReport() {}

  static Report of(Survey.Result survey) {
    Report report = new Report(survey.topic().describe()).data("pattern", survey.topic().pattern());
    SurveyFolder.Summary summary = survey.summary();
    boolean ofQuotients = survey.topic().kind() == SurveyFolder.Kind.QUOTIENTS;
    if (survey.isOfPeriods() || ofQuotients) {
      List<ObjectNode> shown = ofQuotients ? survey.notable() : survey.highlights();
      report
          .data("max", survey.topic().max())
          .count("games", "games", summary.games())
          .count("proved", "proved", summary.proved())
          .count("open", ofQuotients ? "partial" : "open", summary.games() - summary.proved())
          .data("highlights", shown);
      shown.forEach(
          row ->
              report.line(
                  row.path("game").asText(),
                  ofQuotients
                      ? QuotientCommand.describe(Json.convert(row, QuotientRow.class))
                      : period(row)));
      addLongest(report, ofQuotients ? Map.of() : survey.longestPeriods());
    } else {
      report.count("games", "regions", summary.games()).data("regions", survey.notable());
      survey
          .notable()
          .forEach(
              row ->
                  report.line(
                      row.path("game").asText(),
                      "angel first: %s, devil first: %s",
                      row.path("angel_first").asText(),
                      row.path("devil_first").asText()));
    }
    SurveyFolder out = survey.folder();
    return out == null
        ? report.data("path", null)
        : report
            .data("path", out.folder().path(""))
            .line("verdicts", out.folder().path(out.part()));
  }

  private static void addLongest(Report report, Map<Integer, ObjectNode> longest) {
    if (!longest.isEmpty()) {
      report
          .data(
              "longest_periods",
              longest.entrySet().stream()
                  .map(entry -> entry.getValue().deepCopy().put("largest_member", entry.getKey()))
                  .toList())
          .line("longest proved", "period among the sets with each largest member:");
      longest.forEach(
          (member, row) ->
              report.line(
                  "  " + member,
                  "%,d  %s",
                  row.path("period").asLong(),
                  row.path("game").asText()));
    }
  }

  private static String period(ObjectNode row) {
    if (row.hasNonNull("period")) {
      return "proved " + repeat(row, "");
    }
    return row.hasNonNull("apparent_period")
        ? "open, with the apparent " + repeat(row, "apparent_")
        : "open, with values up to %,d".formatted(row.path("max_value").asLong());
  }

  private static String repeat(ObjectNode row, String prefix) {
    return new Periodicity(
            row.path(prefix + "period").asLong(),
            row.path(prefix + "preperiod").asLong(),
            row.path(prefix + "saltus").asLong())
        .describe();
  }
}
