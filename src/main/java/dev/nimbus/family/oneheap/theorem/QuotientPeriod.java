package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.game.HeapGame;
import java.util.Optional;

/**
 * The periodicity theorem for misere quotients (Plambeck and Siegel, 2008). See docs/quotients.md.
 */
public final class QuotientPeriod {
  private QuotientPeriod() {}

  /** Whether the theorem speaks of the game. */
  public static boolean applies(HeapGame game) {
    return reach(game) < SubtractionGame.BEYOND;
  }

  private static long reach(HeapGame game) {
    if (game instanceof TakeAndBreakGame rules) {
      return rules.takesAny() || rules.unequalParts()
          ? SubtractionGame.BEYOND
          : rules.digits().length - 1L;
    }
    long[] runs = game instanceof SubtractionGame rules ? rules.runs() : new long[0];
    return runs.length == 0 ? SubtractionGame.BEYOND : runs[runs.length - 1];
  }

  /** How many heaps, from 0, must follow the period. */
  public static long heapsNeeded(HeapGame game, long period, long preperiod) {
    int parts = game instanceof TakeAndBreakGame rules ? rules.mostParts() : 1;
    return parts * (Math.max(1, preperiod) + period) + reach(game);
  }

  /** The least period that the elements of the first heaps prove, with its least preperiod. */
  public static Optional<Periodicity> least(HeapGame game, int[] elements) {
    for (int period = 1; heapsNeeded(game, period, 0) <= elements.length; period++) {
      int from = elements.length - period;
      while (from > 0 && elements[from - 1] == elements[from - 1 + period]) {
        from--;
      }
      if (from < elements.length - period && heapsNeeded(game, period, from) <= elements.length) {
        return Optional.of(new Periodicity(period, from, 0));
      }
    }
    return Optional.empty();
  }
}
