package dev.nimbus.api;

import dev.nimbus.api.command.Period;
import dev.nimbus.engine.period.Periodicity;
import org.jspecify.annotations.Nullable;

/** A question about the period of a one-heap game. Each method changes it, and returns it. */
public final class PeriodRequest {
  private final String game;
  private @Nullable Long max;
  private @Nullable String claim;
  private boolean misere;
  private boolean remoteness;

  /** The game is a spec, such as {@code kayles} or {@code 0.137}. */
  public PeriodRequest(String game) {
    this.game = game;
  }

  /** The largest heap to compute. Without it, the search goes on for up to 20 seconds. */
  public PeriodRequest max(long heap) {
    max = heap;
    return this;
  }

  /** Tests that G(n + period) = G(n) + saltus for all n from the preperiod on. */
  public PeriodRequest claim(long period, long preperiod, long saltus) {
    claim = "period=%d,from=%d,saltus=%d".formatted(period, preperiod, saltus);
    return this;
  }

  /** The player who cannot move wins. */
  public PeriodRequest misere() {
    misere = true;
    return this;
  }

  /** Takes the moves left under best play, instead of the Grundy values. */
  public PeriodRequest remoteness() {
    remoteness = true;
    return this;
  }

  Period command() {
    return new Period(
        game,
        misere,
        remoteness,
        max,
        claim == null ? null : Periodicity.parse(claim),
        null,
        false);
  }
}
