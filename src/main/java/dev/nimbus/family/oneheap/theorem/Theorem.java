package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.List;
import java.util.Optional;

/** A reason why a repeat holds for ever, if it holds in a finite window. */
public interface Theorem {
  /** At most one of them has a window for a repeat. */
  static List<Theorem> all() {
    return List.of(
        new FiniteSubtraction(), new AllButSubtraction(), new GuySmith(), new ArithmeticPeriod());
  }

  /** Whether it could prove some period of the sequence. */
  boolean covers(SequenceSpec spec);

  /** What it would take to prove a repeat of a sequence that it covers. Nothing is checked yet. */
  Optional<PeriodProof> window(SequenceSpec spec, Periodicity repeat);

  /** Checks its conditions beside the window. */
  default Decision decide(SequenceSpec spec, Periodicity repeat, ValueSequence sequence) {
    return Decision.HOLDS;
  }

  /**
   * For a theorem that only compares the values of options: how much longer its window must be for
   * a saltus, or nothing if it allows none. Only remoteness may rise, and an odd saltus swaps
   * winners and losers, so the theorem is then applied to twice the period.
   */
  static Optional<Long> allowance(SequenceSpec spec, Periodicity repeat) {
    return repeat.saltus() == 0 || spec.measure() == Measure.REMOTENESS
        ? Optional.of(repeat.saltus() % 2 * 2 * repeat.period())
        : Optional.empty();
  }
}
