package dev.nimbus.engine.period;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What {@code period} is asked.
 *
 * @param max the largest heap to compute
 * @param patience how long to go on at most
 */
public record PeriodQuestion(long max, @Nullable Periodicity claim, Duration patience) {
  public static PeriodQuestion upTo(long max, @Nullable Periodicity claim) {
    return new PeriodQuestion(max, claim, ChronoUnit.FOREVER.getDuration());
  }
}
