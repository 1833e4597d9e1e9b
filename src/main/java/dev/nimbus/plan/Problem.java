package dev.nimbus.plan;

import dev.nimbus.error.Failure;
import dev.nimbus.game.BoardGame;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.game.Placement;
import dev.nimbus.heap.Heaps;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.space.Space;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;

/** What a table is to hold. */
public record Problem(Game game, Space space, boolean misere, boolean remoteness, boolean pOnly)
    implements Serializable {
  public Problem {
    Series.requireWhole(game, misere, remoteness);
    if (pOnly
        && game.splits()
        && !(game instanceof Heaps)
        && !(game instanceof HeapGame heap && Series.isSingleHeap(heap))) {
      throw Failure.refused(
          "--p-only does not work with "
              + game.spec()
              + ", whose moves split: a sum is judged by the values of its parts");
    }
    if (remoteness && pOnly) {
      throw Failure.refused(
          "--remoteness is a column of the values, which --p-only leaves out; drop one of them");
    }
  }

  /** Misere values do not add by XOR, so they never go by the plain name. */
  public String grundyColumn() {
    return grundyColumn(misere);
  }

  public static String grundyColumn(boolean misere) {
    return misere ? "misere_grundy" : "grundy";
  }

  public boolean sorted() {
    return space instanceof HeapSpace heaps && heaps.sorted();
  }

  /** Whether the game is on heaps that start at 0 and never grow. */
  boolean isOnPlainHeaps() {
    return space instanceof HeapSpace heaps && heaps.growing() == 0 && heaps.box().low()[0] == 0;
  }

  /** What a game on heaps declares. Patterns cannot describe a split. */
  public List<Move> moves() {
    return game instanceof HeapGame heaps && !game.splits() ? heaps.moves() : List.of();
  }

  /** What a game on a board declares. */
  public List<Placement> placements() {
    return game instanceof BoardGame board && !game.splits() ? board.placements() : List.of();
  }

  /** How a user makes the job smaller. */
  String advice() {
    return space instanceof HeapSpace ? "lower --max" : "choose a smaller board";
  }

  public long largestHeap() {
    return LongStream.of(space.box().high()).max().orElseThrow();
  }

  /** For {@link Method#SEQUENCE}: the values of a single heap, then its remoteness if asked for. */
  public List<Series> series() {
    HeapGame single = game instanceof Heaps heaps ? heaps.game() : (HeapGame) game;
    boolean outcomes = pOnly && !storesSequence();
    Series values =
        new Series(single, outcomes ? Series.Measure.OUTCOME : Series.Measure.GRUNDY, misere);
    return remoteness
        ? List.of(values, new Series(single, Series.Measure.REMOTENESS, misere))
        : List.of(values);
  }

  /** For that method: whether the rows alone would not give the values that sums are judged by. */
  public boolean storesSequence() {
    return game instanceof Heaps || (pOnly && game.splits());
  }
}
