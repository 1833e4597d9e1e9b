package dev.nimbus.engine.period;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a sequence's period.
 *
 * @param computed the largest heap that was looked at
 * @param proof of the true period, which may be what refutes a claim
 * @param apparent what the values seem to do, unless the status is proved
 * @param apparentEnd the first heap that does not follow that, if it is known
 * @param largest the greatest of those values
 * @param lastRare in an open splitting game that has a sparse space
 */
public record PeriodVerdict(
    String game,
    long computed,
    @Nullable PeriodProof proof,
    @Nullable Counterexample counterexample,
    @Nullable Periodicity apparent,
    @Nullable Long apparentEnd,
    long largest,
    @Nullable Long lastRare)
    implements Serializable {
  /** The least heap at which a claim fails, its value, and the value one period later. */
  public record Counterexample(long heap, long value, long later) implements Serializable {}

  /** With just the values that the proof needs. */
  public static PeriodVerdict proved(String game, PeriodProof proof, long largest) {
    return new PeriodVerdict(game, proof.size() - 1, proof, null, null, null, largest, null);
  }

  public String status() {
    return counterexample != null ? "refuted" : proof != null ? "proved" : "open";
  }
}
