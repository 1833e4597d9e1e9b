package dev.nimbus.period;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What {@code period} is asked.
 *
 * @param max the largest heap to compute
 * @param patience how long to go on at most
 */
public record Question(long max, @Nullable Repeat claim, Duration patience) {
  public static Question upTo(long max, @Nullable Repeat claim) {
    return new Question(max, claim, ChronoUnit.FOREVER.getDuration());
  }
}
