package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.Optional;

/**
 * If no move takes more than m, then m values in a row determine the rest. See Berlekamp, Conway
 * and Guy, Winning Ways, chapter 4.
 */
public record FiniteSubtraction() implements Theorem {
  @Override
  public boolean covers(SequenceSpec spec) {
    return spec.runs().length > 0 && spec.reach() < SubtractionGame.BEYOND;
  }

  @Override
  public Optional<PeriodProof> window(SequenceSpec spec, Periodicity repeat) {
    return Theorem.allowance(spec, repeat).map(more -> window(repeat, spec.reach() + more));
  }

  public static PeriodProof window(Periodicity repeat, long length) {
    return new PeriodProof(
        repeat, "finite subtraction", repeat.preperiod(), repeat.preperiod() + length);
  }
}
