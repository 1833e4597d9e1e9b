package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.Optional;

/**
 * If a move may take all but finitely many amounts, the latest values determine the rest, whatever
 * is added to them. That such games have an arithmetic period is from Angela Siegel, "Finite
 * excluded subtraction sets and infinite modular Nim", 2005.
 */
record AllButSubtraction() implements Theorem {
  @Override
  public boolean covers(SequenceSpec spec) {
    return spec.runs().length > 0
        && spec.reach() == SubtractionGame.BEYOND
        && spec.measure() == Measure.GRUNDY;
  }

  @Override
  public Optional<PeriodProof> window(SequenceSpec spec, Periodicity repeat) {
    long[] runs = spec.runs();
    long excluded = runs[runs.length - 2] - 1;
    long from = spec.misere() ? Math.max(repeat.preperiod(), excluded + 2) : repeat.preperiod();
    return Optional.of(
        new PeriodProof(repeat, "all-but subtraction", from, from + 2 * excluded + 1));
  }
}
