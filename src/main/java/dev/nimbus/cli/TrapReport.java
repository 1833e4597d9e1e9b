package dev.nimbus.cli;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.rules.Sweep;
import dev.nimbus.trap.Situation;
import dev.nimbus.trap.Trap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code trap} says. */
final class TrapReport {
  private static final Map<String, String> MARKS =
      Map.of("angel", "A", "devil", "D", "unproved", "?");

  private TrapReport() {}

  static Report ofCentre(Pursuit region, Trap trap) {
    Report report = new Report(region.spec() + ", from the centre");
    trap.fields().forEach(report::data);
    for (int mover = 0; mover < 2; mover++) {
      report.line(region.sides().get(mover) + " first", describe(trap.verdict(mover)));
    }
    return report;
  }

  static Report ofPosition(Pursuit region, Situation situation, Trap.Verdict verdict) {
    return new Report(situation.format(region) + "  " + describe(verdict))
        .data("game", region.spec())
        .data("position", situation.format(region))
        .data("winner", verdict.winner())
        .data("method", verdict.method());
  }

  private static String describe(Trap.Verdict verdict) {
    return verdict.isProved()
        ? "%s wins (%s)".formatted(verdict.winner(), verdict.method())
        : "unproved (%s)".formatted(verdict.method().replace("of ", "of --"));
  }

  static Report ofSweep(Sweep sweep, List<Map<String, @Nullable Object>> verdicts) {
    StringBuilder grid =
        new StringBuilder(sweep.spec())
            .append(
                ": who wins if the angel moves first, and if the devil does%n%4s".formatted(""));
    IntStream.rangeClosed(sweep.leastColumns(), sweep.mostColumns())
        .forEach(columns -> grid.append("%4d".formatted(columns)));
    int across = sweep.mostColumns() - sweep.leastColumns() + 1;
    for (int index = 0; index < verdicts.size(); index++) {
      Map<String, @Nullable Object> verdict = verdicts.get(index);
      grid.append(index % across == 0 ? "%n%4d".formatted(sweep.leastRows() + index / across) : "");
      grid.append("  ")
          .append(MARKS.get(verdict.get("angel_first")))
          .append(MARKS.get(verdict.get("devil_first")));
    }
    return new Report(grid.toString().lines().toList())
        .line("key", "A angel, D devil, ? unproved; rows down, columns across")
        .data("game", sweep.spec())
        .data("regions", verdicts);
  }
}
