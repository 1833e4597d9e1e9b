package dev.nimbus.plan;

import dev.nimbus.duel.Duel;
import dev.nimbus.duel.Pursuit;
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
import org.jspecify.annotations.Nullable;

/**
 * What a table is to hold.
 *
 * @param remoteness always true of a duel, as its plies
 * @param winner the side of a duel whose wins alone are kept, or null
 */
public record Problem(
    Game game,
    Space space,
    boolean misere,
    boolean remoteness,
    boolean pOnly,
    @Nullable String winner)
    implements Serializable {
  public Problem(Game game, Space space, boolean misere, boolean remoteness, boolean pOnly) {
    this(game, space, misere, remoteness, pOnly, null);
  }

  public Problem {
    if (game instanceof Duel duel) {
      requireSided(duel, misere, pOnly, winner);
      remoteness = true;
    } else if (winner != null) {
      throw Failure.refused(
          "--winner is for partizan games, but both sides of "
              + game.spec()
              + " have the same moves; see --p-only");
    }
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

  private static void requireSided(
      Duel duel, boolean misere, boolean pOnly, @Nullable String winner) {
    String sides = String.join(" or ", duel.sides());
    if (misere) {
      throw Failure.refused(
          "--misere is for impartial games, and the rules of " + duel.spec() + " say who wins");
    }
    if (pOnly) {
      throw Failure.refused(
          "--p-only is for impartial games; for a smaller table of "
              + duel.spec()
              + ", give --winner "
              + sides);
    }
    if (winner != null && !duel.sides().contains(winner)) {
      throw Failure.refused("--winner must be %s, not '%s'".formatted(sides, winner));
    }
  }

  public Problem with(Game other) {
    return new Problem(other, space, misere, remoteness, pOnly, winner);
  }

  public boolean isDuel() {
    return game instanceof Duel;
  }

  /** The names of a duel's sides, and otherwise nothing. */
  public List<String> sides() {
    return game instanceof Duel duel ? duel.sides() : List.of();
  }

  /** Whether the table has a folder of P-positions. */
  public boolean listsLosses() {
    return winner == null;
  }

  public boolean keepsWinsOf(int side) {
    return winner == null || winner.equals(sides().get(side));
  }

  /** Whether a value says no more than 0 for a loss of the side to move, and 1 for a win. */
  public boolean hasOutcomesOnly() {
    return pOnly || isDuel();
  }

  /** The value that the first value column of a row stands for, given its last position column. */
  public long valueOf(long stored, long last) {
    return !isDuel() ? stored : stored == last ? 1 : 0;
  }

  /** The value of a position that has no row, or -1 if every position must have one. */
  public long valueOfAbsent(long[] position) {
    if (winner == null) {
      return pOnly ? 1 : -1;
    }
    return keepsWinsOf((int) position[position.length - 1]) ? 0 : 1;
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
    return space instanceof HeapSpace
        ? "lower --max"
        : game instanceof Pursuit
            ? "choose a smaller board, give --winner devil, or see 'nimbus trap'"
            : "choose a smaller board";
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
