package dev.nimbus.cli;

import dev.nimbus.game.Game;
import dev.nimbus.plan.Series;
import dev.nimbus.space.HeapSpace;
import picocli.CommandLine.Option;

/** The options that say which numbers of a single heap are wanted. */
final class SeriesOptions {
  @Option(names = "--misere", order = 4, description = "The player who cannot move wins.")
  boolean misere;

  @Option(
      names = "--remoteness",
      order = 5,
      description = "Take the moves left under best play, instead of the Grundy values.")
  boolean remoteness;

  Series series(Game game) {
    return new Series(
        Series.single(game),
        remoteness ? Series.Measure.REMOTENESS : Series.Measure.GRUNDY,
        misere);
  }

  /** Reads {@code --max} for a series. */
  static long max(String text, Series series) {
    long[] bounds = ProblemOptions.bounds(text);
    long max = HeapSpace.of(series.game(), bounds, false).box().high()[0];
    series.requireReachable(max);
    return max;
  }
}
