package dev.nimbus.engine.period;

import dev.nimbus.engine.period.PeriodVerdict.Counterexample;
import java.io.Serializable;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A verdict as flat columns, for JSON and for a survey. The components are stored keys. */
public record PeriodRow(
    String game,
    String status,
    @Nullable Long period,
    @Nullable Long preperiod,
    @Nullable Long saltus,
    long computed,
    @Nullable String theorem,
    @Nullable Long windowFrom,
    @Nullable Long windowTo,
    @Nullable Long counterexample,
    @Nullable Long apparentPeriod,
    @Nullable Long apparentPreperiod,
    @Nullable Long apparentSaltus,
    long maxValue,
    @Nullable Long lastRareHeap)
    implements Serializable {
  public static PeriodRow of(PeriodVerdict verdict) {
    PeriodProof proof = verdict.proof();
    Counterexample wrong = verdict.counterexample();
    Periodicity proved = proof == null || wrong != null ? null : proof.repeat();
    Periodicity apparent = verdict.apparent();
    return new PeriodRow(
        verdict.game(),
        verdict.status(),
        part(proved, Periodicity::period),
        part(proved, Periodicity::preperiod),
        part(proved, Periodicity::saltus),
        verdict.computed(),
        proof == null ? null : proof.theorem(),
        part(proof, PeriodProof::from),
        part(proof, window -> window.to() - 1),
        part(wrong, Counterexample::heap),
        part(apparent, Periodicity::period),
        part(apparent, Periodicity::preperiod),
        part(apparent, Periodicity::saltus),
        verdict.largest(),
        verdict.lastRare());
  }

  private static <T> @Nullable Long part(@Nullable T whole, ToLongFunction<T> getter) {
    return whole == null ? null : getter.applyAsLong(whole);
  }
}
