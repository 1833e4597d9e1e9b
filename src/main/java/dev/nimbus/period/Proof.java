package dev.nimbus.period;

import dev.nimbus.exchange.Tape;
import dev.nimbus.heap.SubtractionGame;
import dev.nimbus.heap.TakeAndBreakGame;
import dev.nimbus.plan.Series;
import java.io.Serializable;
import java.util.Optional;

/**
 * A theorem by which a repeat holds for ever, if it holds for {@code from <= n < to}. The theorems
 * are stated and proved in docs/algorithms.md.
 */
public record Proof(Repeat repeat, String theorem, long from, long to) implements Serializable {
  /** The proof that the series' rules offer for a repeat, if any. Its window is not yet checked. */
  static Optional<Proof> wanted(Series series, Repeat repeat) {
    long i = repeat.preperiod();
    long p = repeat.period();
    long[] runs = series.runs();
    boolean remoteness = series.measure() == Series.Measure.REMOTENESS;
    if (repeat.saltus() < 0 || !hasTheorem(series)) {
      return Optional.empty();
    }
    if (isAllBut(runs)) {
      long excluded = runs[runs.length - 2] - 1;
      long from = series.misere() ? Math.max(i, excluded + 2) : i;
      return Optional.of(new Proof(repeat, "all-but subtraction", from, from + 2 * excluded + 1));
    }
    if (repeat.saltus() > 0 && !remoteness) {
      return Optional.empty();
    }
    // An odd saltus swaps winners and losers, so the theorem applies to twice the period.
    long doubling = repeat.saltus() % 2 * 2 * p;
    if (!(series.game() instanceof TakeAndBreakGame rules)) {
      return Optional.of(new Proof(repeat, "finite subtraction", i, i + series.reach() + doubling));
    }
    int parts = rules.mostParts();
    long from = Math.max(i, 1);
    long to = parts * from + (parts - 1) * p + rules.digits().length - 1 + doubling;
    return Optional.of(
        new Proof(
            repeat,
            parts == 3 ? "Guy-Smith for three heaps" : "Guy-Smith",
            from,
            Math.max(to, from + 1)));
  }

  public static boolean hasTheorem(Series series) {
    if (series.game() instanceof TakeAndBreakGame rules) {
      return !rules.unequalParts() && !rules.takesAny();
    }
    return series.runs().length > 0
        && (!isAllBut(series.runs()) || series.measure() == Series.Measure.GRUNDY);
  }

  /** Whether a theorem's shortest window ends by this heap. */
  public static boolean mayClose(Series series, long max) {
    return wanted(series, new Repeat(1, 0, 0)).filter(proof -> proof.size() <= max + 1).isPresent();
  }

  private static boolean isAllBut(long[] runs) {
    return runs.length > 0 && runs[runs.length - 1] == SubtractionGame.BEYOND;
  }

  /** Whether a saltus is worth looking for. Values below the number of options cannot have one. */
  static boolean mayRise(Series series) {
    if (series.measure() != Series.Measure.GRUNDY) {
      return series.measure() == Series.Measure.REMOTENESS;
    }
    return series.game() instanceof TakeAndBreakGame rules
        ? rules.mostParts() == 3 || rules.takesAny()
        : series.reach() == SubtractionGame.BEYOND;
  }

  /** The proof that the first {@code size} values bear out, if any. */
  public static Optional<Proof> of(Series series, Tape tape, long size) {
    return hasTheorem(series)
        ? Repeats.longest(tape, size, mayRise(series))
            .flatMap(repeat -> wanted(series, repeat))
            .filter(proof -> proof.size() <= size)
        : Optional.empty();
  }

  /** How many values it takes to check the window. */
  public long size() {
    return to + repeat.period();
  }
}
