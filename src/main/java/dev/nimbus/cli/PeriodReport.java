package dev.nimbus.cli;

import dev.nimbus.period.Proof;
import dev.nimbus.period.Repeat;
import dev.nimbus.period.Verdict;
import dev.nimbus.plan.Problem;
import dev.nimbus.plan.Series;
import dev.nimbus.spark.RowPeriodsJob;
import dev.nimbus.table.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code period} says. */
final class PeriodReport {
  private PeriodReport() {}

  static Report of(Series series, @Nullable Repeat claim, Verdict verdict) {
    String name = series.measure() == Series.Measure.REMOTENESS ? "R" : "G";
    String title =
        verdict.game()
            + (series.misere() ? " --misere" : "")
            + (name.equals("R") ? " --remoteness" : "");
    Proof proof = verdict.proof();
    boolean refuted = verdict.counterexample() != null;
    Report report =
        new Report(
            title
                + ": "
                + verdict.status()
                + (proof == null || refuted ? "" : ", " + proof.repeat().describe()));
    verdict.fields().forEach(report::data);
    if (claim != null) {
      addClaim(report, name, claim, verdict);
    }
    if (proof != null && refuted) {
      report.line("proved instead", proof.repeat().describe());
    }
    if (proof != null) {
      report
          .line("theorem", proof.theorem())
          .line(
              "checked",
              "%s for %,d <= n < %,d"
                  .formatted(equation(name, proof.repeat()), proof.from(), proof.to()));
    } else if (!refuted && !Proof.hasTheorem(series)) {
      report.line("theorem", "none that Nimbus knows could prove a period of this game");
    }
    if (proof == null) {
      report.line(
          "apparent", verdict.apparent() == null ? "no period" : verdict.apparent().describe());
    }
    report
        .line("computed", "heaps 0 to %,d".formatted(verdict.computed()))
        .line("largest value", "%,d".formatted(verdict.largest()));
    return verdict.lastRare() == null
        ? report
        : report.line("last rare heap", "%,d".formatted(verdict.lastRare()));
  }

  private static void addClaim(Report report, String name, Repeat claim, Verdict verdict) {
    report.line("claim", "%s for n >= %,d".formatted(equation(name, claim), claim.preperiod()));
    Verdict.Counterexample wrong = verdict.counterexample();
    report.data(
        "counterexample_values", wrong == null ? null : List.of(wrong.value(), wrong.later()));
    if (wrong != null) {
      report.line(
          "first fails",
          "at n = %d: %s(%d) = %d, but %s(%d) = %d"
              .formatted(
                  wrong.heap(),
                  name,
                  wrong.heap(),
                  wrong.value(),
                  name,
                  wrong.heap() + claim.period(),
                  wrong.later()));
    } else if (verdict.proof() == null) {
      long last = verdict.computed() - claim.period();
      report.line(
          "so far",
          last < claim.preperiod()
              ? "untested; raise --max"
              : "holds up to n = %,d".formatted(last));
    }
  }

  private static String equation(String name, Repeat repeat) {
    return "%s(n+%d) = %s(n)%s"
        .formatted(
            name,
            repeat.period(),
            name,
            repeat.saltus() == 0 ? "" : "%+d".formatted(repeat.saltus()));
  }

  static Report ofRows(Problem problem, int along, List<RowPeriodsJob.Row> rows) {
    String across = "h" + (1 - along);
    Report report =
        new Report(
            "%s: apparent periods along h%d, none of them proved"
                .formatted(Recipe.of(problem).describe(), along));
    List<Map<String, @Nullable Object>> all = new ArrayList<>();
    int without = 0;
    for (RowPeriodsJob.Row row : rows) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>(Map.of(across, row.heap()));
      Verdict.addRepeat(fields, "apparent_", row.apparent());
      all.add(fields);
      if (row.apparent() == null) {
        without++;
      } else {
        report.line(across + " = " + row.heap(), row.apparent().describe());
      }
    }
    return report
        .line("no period", "%,d of %,d rows".formatted(without, rows.size()))
        .data("game", problem.game().spec())
        .data("status", "open")
        .data("along", "h" + along)
        .data("computed", problem.space().box().high()[along])
        .data("rows", all);
  }
}
