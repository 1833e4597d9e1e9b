package dev.nimbus.plan;

import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.heap.SubtractionGame;
import dev.nimbus.heap.TakeAndBreakGame;
import java.io.Serializable;
import java.util.Locale;

/** One number for each size of a single heap. */
public record Series(HeapGame game, Measure measure, boolean misere) implements Serializable {
  /** Such a series is computed in arrays that hold all of it. */
  public static final long LONGEST_HELD = 1L << 30;

  /** For each value that is held: itself and its count, and their copies while the arrays grow. */
  private static final int BYTES_HELD = 24;

  /** Which number. */
  public enum Measure {
    GRUNDY,
    /** 0 at P-positions, and 1 elsewhere. */
    OUTCOME,
    REMOTENESS
  }

  public Series {
    requireWhole(single(game), misere, measure == Measure.REMOTENESS);
  }

  /** Refuses a game that has no sequence. */
  public static HeapGame single(Game game) {
    if (!(game instanceof HeapGame heap)) {
      throw Failure.refused(game.spec() + " is played on a board, but a sequence is of one heap");
    }
    if (heap.heaps() != 1) {
      throw Failure.refused(
          "%s is played on %d heaps, but a sequence is of one; for the rows of its table, see 'nimbus period --help'"
              .formatted(game.spec(), heap.heaps()));
    }
    if (!isSingleHeap(heap)) {
      throw Failure.refused(
          "the heap of "
              + game.spec()
              + " may grow or does not start at 0, so it has a table alone: no sequence, and no --heaps");
    }
    return heap;
  }

  public static boolean isSingleHeap(HeapGame game) {
    return game.heaps() == 1 && game.smallestHeap() == 0 && !game.mayGrow(0);
  }

  public static void requireWhole(Game game, boolean misere, boolean remoteness) {
    if (game.splits() && (misere || remoteness)) {
      throw Failure.refused(
          "%s does not work with %s, whose moves can split a heap: %s over a sum of heaps"
              .formatted(
                  misere ? "--misere" : "--remoteness",
                  game.spec(),
                  misere ? "misere values do not add" : "remoteness does not add"));
    }
  }

  /** The runs of amounts of a subtraction game, if it is one and has finitely many. */
  public long[] runs() {
    return game instanceof SubtractionGame rules ? rules.runs() : new long[0];
  }

  /** How many tokens a move can remove at most, or {@link SubtractionGame#BEYOND}. */
  public long reach() {
    long[] runs = runs();
    if (game instanceof TakeAndBreakGame rules && !rules.splits() && !rules.takesAny()) {
      return rules.digits().length - 1L;
    }
    return runs.length > 0 ? runs[runs.length - 1] : SubtractionGame.BEYOND;
  }

  /** The largest heap that a kernel can reach in the memory of this process. */
  public long largestReachable() {
    long held =
        Math.min(LONGEST_HELD, Long.highestOneBit(Runtime.getRuntime().maxMemory() / BYTES_HELD));
    return lookBack() < held ? SubtractionGame.BEYOND : held - 1;
  }

  /** How many of the latest values its kernel keeps in arrays. */
  public long lookBack() {
    long[] runs = runs();
    if (game instanceof TakeAndBreakGame rules && rules.mostParts() == 2 && !rules.takesAny()) {
      return 0;
    }
    if (game instanceof SubtractionGame && measure == Measure.OUTCOME) {
      return 0;
    }
    if (runs.length == 0 || measure != Measure.GRUNDY) {
      return reach();
    }
    // Where the last run is endless, equal values lie no further apart than where it begins.
    return 2 * runs[runs.length - (reach() == SubtractionGame.BEYOND ? 2 : 1)] + 2;
  }

  /** Refuses at once a length that no kernel could reach. */
  public void requireReachable(long max) {
    if (max > largestReachable()) {
      throw Failure.refused(
          "a heap of %s needs %s in memory, so --max must be below %,d%s"
              .formatted(
                  game.spec(),
                  lookBack() > max
                      ? "all the earlier ones"
                      : "%,d earlier ones".formatted(lookBack()),
                  largestReachable() + 1,
                  largestReachable() + 1 < LONGEST_HELD
                      ? ", unless Java is given more (NIMBUS_JAVA_OPTS=-Xmx...)"
                      : ""));
    }
  }

  public String label() {
    return measure.name().toLowerCase(Locale.ROOT);
  }
}
