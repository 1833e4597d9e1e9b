package dev.nimbus.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nimbus.analysis.rows.RowPeriodsJob;
import dev.nimbus.api.command.Period;
import dev.nimbus.api.command.RowPeriods;
import dev.nimbus.family.oneheap.period.PeriodProof;
import dev.nimbus.family.oneheap.period.PeriodRow;
import dev.nimbus.family.oneheap.period.PeriodVerdict;
import dev.nimbus.family.oneheap.period.Periodicity;
import dev.nimbus.table.format.TableSpec;
import java.util.List;

/** What {@code period} says. */
final class PeriodReport {
  private PeriodReport() {}

  static Report of(Period request, Period.Result result) {
    PeriodVerdict verdict = result.verdict();
    Periodicity claim = request.claim();
    String name = request.remoteness() ? "R" : "G";
    String title =
        TableSpec.of(verdict.game(), List.of(), request.misere(), request.remoteness()).describe();
    PeriodProof proof = verdict.proof();
    boolean refuted = verdict.counterexample() != null;
    Report report =
        new Report(
            title
                + ": "
                + verdict.status()
                + (proof == null || refuted ? "" : ", " + proof.repeat().describe()));
    report.data(PeriodRow.of(verdict));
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
              "%s for %,d <= n < %,d",
              equation(name, proof.repeat()),
              proof.from(),
              proof.to());
    } else if (!refuted && !result.hasTheorem()) {
      report.line("theorem", "none that Nimbus knows could prove a period of this game");
    }
    if (proof == null) {
      report.line(
          "apparent", verdict.apparent() == null ? "no period" : verdict.apparent().describe());
    }
    report
        .line("computed", "heaps 0 to %,d", verdict.computed())
        .line("largest value", "%,d", verdict.largest());
    return verdict.lastRare() == null
        ? report
        : report.line("last rare heap", "%,d", verdict.lastRare());
  }

  private static void addClaim(
      Report report, String name, Periodicity claim, PeriodVerdict verdict) {
    report.line("claim", "%s for n >= %,d", equation(name, claim), claim.preperiod());
    PeriodVerdict.Counterexample wrong = verdict.counterexample();
    report.data(
        "counterexample_values", wrong == null ? null : List.of(wrong.value(), wrong.later()));
    if (wrong != null) {
      report.line(
          "first fails",
          "at n = %d: %s(%d) = %d, but %s(%d) = %d",
          wrong.heap(),
          name,
          wrong.heap(),
          wrong.value(),
          name,
          wrong.heap() + claim.period(),
          wrong.later());
    } else if (verdict.proof() == null) {
      long last = verdict.computed() - claim.period();
      report.line(
          "so far",
          last < claim.preperiod()
              ? "untested; raise --max"
              : "holds up to n = %,d".formatted(last));
    }
  }

  private static String equation(String name, Periodicity repeat) {
    return "%s(n+%d) = %s(n)%s"
        .formatted(
            name,
            repeat.period(),
            name,
            repeat.saltus() == 0 ? "" : "%+d".formatted(repeat.saltus()));
  }

  static Report ofRows(RowPeriods.Result result) {
    String across = "h" + (1 - result.axis());
    Report report =
        new Report(
            "%s: apparent periods along h%d, none of them proved"
                .formatted(result.spec().describe(), result.axis()));
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    int without = 0;
    for (RowPeriodsJob.Row row : result.rows()) {
      Periodicity found = row.apparent();
      rows.addObject()
          .put(across, row.heap())
          .put("apparent_period", found == null ? null : (Long) found.period())
          .put("apparent_preperiod", found == null ? null : (Long) found.preperiod())
          .put("apparent_saltus", found == null ? null : (Long) found.saltus());
      if (found == null) {
        without++;
      } else {
        report.line(across + " = " + row.heap(), found.describe());
      }
    }
    return report
        .line("no period", "%,d of %,d rows", without, rows.size())
        .data("game", result.spec().game())
        .data("status", "open")
        .data("along", "h" + result.axis())
        .data("computed", result.computed())
        .data("rows", rows);
  }
}
