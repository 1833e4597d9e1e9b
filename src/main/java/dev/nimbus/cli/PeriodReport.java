package dev.nimbus.cli;

import dev.nimbus.api.command.Period;
import dev.nimbus.core.Goal;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.PeriodRow;
import dev.nimbus.engine.period.PeriodVerdict;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code period} says. */
final class PeriodReport {
  private PeriodReport() {}

  static Report of(Period request, Period.Result result) {
    PeriodVerdict verdict = result.verdict();
    Periodicity claim = request.claim();
    String name = request.remoteness() ? "R" : "G";
    String title =
        TableSpec.of(
                verdict.game(),
                List.of(),
                Goal.values(request.misere()).withRemoteness(request.remoteness()))
            .describe();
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
              proof.repeat().equation(name),
              proof.from(),
              proof.to());
    } else if (!refuted && !result.hasTheorem()) {
      report.line("theorem", "none that Nimbus knows could prove a period of this game");
    }
    if (proof == null) {
      report.line(
          "apparent", verdict.apparent() == null ? "no period" : verdict.apparent().describe());
    }
    if (verdict.apparentEnd() != null) {
      report
          .data("apparent_end", verdict.apparentEnd())
          .line("but", "the automaton finds that heap %,d breaks it", verdict.apparentEnd());
    }
    report
        .line("computed", "heaps 0 to %,d", verdict.computed())
        .line("largest value", "%,d", verdict.largest());
    return verdict.lastRare() == null
        ? report
        : report.line("last rare heap", "%,d", verdict.lastRare());
  }

  static void addClaim(Report report, String name, Periodicity claim, PeriodVerdict verdict) {
    report.line("claim", "%s for n >= %,d", claim.equation(name), claim.preperiod());
    PeriodVerdict.Counterexample wrong = verdict.counterexample();
    report.data(
        "counterexample_values",
        wrong == null
            ? null
            : Stream.of(wrong.value(), wrong.later())
                .map(value -> value < 0 ? null : value)
                .toList());
    if (wrong != null && wrong.later() < 0) {
      report.line(
          "first fails",
          "at n = %d: there is no %s(%d)",
          wrong.heap(),
          name,
          wrong.heap() + claim.period());
    } else if (wrong != null) {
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

  /** {@code path} is null if none was written. */
  static Report withCertificate(Report report, @Nullable String path) {
    return report
        .data("certificate", path)
        .line("certificate", path == null ? "none is written, as nothing was proved" : path);
  }
}
