package dev.nimbus.family.oneheap.period;

import dev.nimbus.family.oneheap.SequenceSpec;
import dev.nimbus.family.oneheap.ValueSequence;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import java.io.Serializable;
import java.util.Optional;

/**
 * A theorem by which a repeat holds for ever, if it holds for {@code from <= n < to}. The theorems
 * are stated and proved in docs/algorithms.md; that for codes is from Guy and Smith, "The G-values
 * of various games", 1956.
 */
public record PeriodProof(Periodicity repeat, String theorem, long from, long to)
    implements Serializable {
  /** The proof that the rules offer for a repeat, if any. Its window is not yet checked. */
  static Optional<PeriodProof> wanted(SequenceSpec spec, Periodicity repeat) {
    long i = repeat.preperiod();
    long p = repeat.period();
    long[] runs = spec.runs();
    boolean remoteness = spec.measure() == SequenceSpec.Measure.REMOTENESS;
    if (repeat.saltus() < 0 || !hasTheorem(spec)) {
      return Optional.empty();
    }
    if (isAllBut(runs)) {
      long excluded = runs[runs.length - 2] - 1;
      long from = spec.misere() ? Math.max(i, excluded + 2) : i;
      return Optional.of(
          new PeriodProof(repeat, "all-but subtraction", from, from + 2 * excluded + 1));
    }
    if (repeat.saltus() > 0 && !remoteness) {
      return Optional.empty();
    }
    // An odd saltus swaps winners and losers, so the theorem applies to twice the period.
    long doubling = repeat.saltus() % 2 * 2 * p;
    if (!(spec.game() instanceof TakeAndBreakGame rules)) {
      return Optional.of(
          new PeriodProof(repeat, "finite subtraction", i, i + spec.reach() + doubling));
    }
    int parts = rules.mostParts();
    long from = Math.max(i, 1);
    long to = parts * from + (parts - 1) * p + rules.digits().length - 1 + doubling;
    String theorem = parts == 3 ? "Guy-Smith for three heaps" : "Guy-Smith";
    return Optional.of(new PeriodProof(repeat, theorem, from, Math.max(to, from + 1)));
  }

  public static boolean hasTheorem(SequenceSpec spec) {
    if (spec.game() instanceof TakeAndBreakGame rules) {
      return !rules.unequalParts() && !rules.takesAny();
    }
    return spec.runs().length > 0
        && (!isAllBut(spec.runs()) || spec.measure() == SequenceSpec.Measure.GRUNDY);
  }

  /** Whether a theorem's shortest window ends by this heap. */
  public static boolean mayClose(SequenceSpec spec, long max) {
    return wanted(spec, new Periodicity(1, 0, 0))
        .filter(proof -> proof.size() <= max + 1)
        .isPresent();
  }

  private static boolean isAllBut(long[] runs) {
    return runs.length > 0 && runs[runs.length - 1] == SubtractionGame.BEYOND;
  }

  /** Whether a saltus is worth looking for. Values below the number of options cannot have one. */
  static boolean mayRise(SequenceSpec spec) {
    if (spec.measure() != SequenceSpec.Measure.GRUNDY) {
      return spec.measure() == SequenceSpec.Measure.REMOTENESS;
    }
    return spec.game() instanceof TakeAndBreakGame rules
        ? rules.mostParts() == 3 || rules.takesAny()
        : spec.reach() == SubtractionGame.BEYOND;
  }

  /** The proof that the first {@code size} values bear out, if any. */
  public static Optional<PeriodProof> of(SequenceSpec spec, ValueSequence sequence, long size) {
    return hasTheorem(spec)
        ? PeriodFinder.longest(sequence, size, mayRise(spec))
            .flatMap(repeat -> wanted(spec, repeat))
            .filter(proof -> proof.size() <= size)
        : Optional.empty();
  }

  /** How many values it takes to check the window. */
  public long size() {
    return to + repeat.period();
  }
}
