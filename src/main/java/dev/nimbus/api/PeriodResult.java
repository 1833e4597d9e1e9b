package dev.nimbus.api;

import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.PeriodVerdict;
import dev.nimbus.engine.period.Periodicity;
import java.util.Locale;
import java.util.Optional;

/**
 * What is known of a period.
 *
 * @param computed the largest heap that was looked at
 * @param proved the true period, if a theorem gave it before the search ended
 * @param theorem the one that proves it, whose conditions were checked
 * @param apparent what the values seem to do, where nothing is proved
 * @param counterexample the least heap at which the claim fails
 */
public record PeriodResult(
    Status status,
    long computed,
    Optional<Repetition> proved,
    Optional<String> theorem,
    Optional<Repetition> apparent,
    Optional<Long> counterexample) {
  /** How the question came out. */
  public enum Status {
    PROVED,
    REFUTED,
    OPEN
  }

  /** G(n + period) = G(n) + saltus for all n from the preperiod on. */
  public record Repetition(long period, long preperiod, long saltus) {
    private static Repetition of(Periodicity found) {
      return new Repetition(found.period(), found.preperiod(), found.saltus());
    }
  }

  static PeriodResult of(PeriodVerdict verdict) {
    Optional<PeriodProof> proof = Optional.ofNullable(verdict.proof());
    return new PeriodResult(
        Status.valueOf(verdict.status().toUpperCase(Locale.ROOT)),
        verdict.computed(),
        proof.map(PeriodProof::repeat).map(Repetition::of),
        proof.map(PeriodProof::theorem),
        Optional.ofNullable(verdict.apparent()).map(Repetition::of),
        Optional.ofNullable(verdict.counterexample()).map(PeriodVerdict.Counterexample::heap));
  }
}
