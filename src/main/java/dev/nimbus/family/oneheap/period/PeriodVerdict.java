package dev.nimbus.family.oneheap.period;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a sequence's period.
 *
 * @param computed the largest heap that was looked at
 * @param proof of the true period, which may be what refutes a claim
 * @param apparent what the values seem to do, unless the status is proved
 * @param largest the greatest of those values
 * @param lastRare in an open splitting game that has a sparse space
 */
public record PeriodVerdict(
    String game,
    long computed,
    @Nullable PeriodProof proof,
    @Nullable Counterexample counterexample,
    @Nullable Periodicity apparent,
    long largest,
    @Nullable Long lastRare)
    implements Serializable {
  /** The least heap at which a claim fails, its value, and the value one period later. */
  public record Counterexample(long heap, long value, long later) implements Serializable {}

  public String status() {
    return counterexample != null ? "refuted" : proof != null ? "proved" : "open";
  }
}
