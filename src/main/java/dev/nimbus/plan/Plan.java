package dev.nimbus.plan;

import dev.nimbus.exchange.Tracks;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.space.BoardTiling;
import dev.nimbus.space.Box;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.space.MirroredTiling;
import dev.nimbus.space.Partition;
import dev.nimbus.space.Results;
import dev.nimbus.space.SingleWave;
import dev.nimbus.space.SortedResults;
import dev.nimbus.space.Tiling;
import java.io.Serializable;
import java.util.List;

/**
 * A problem and the way to solve it.
 *
 * @param shape the sides of a block; a sieve leaves the last axis uncut
 */
public record Plan(Problem problem, Method method, long[] shape) implements Serializable {

  public Tiling tiling() {
    return (method.coversBox() ? problem.space().unsorted() : problem.space()).tiling(shape);
  }

  /** The order in which a solver takes the tiles. */
  public Partition partition() {
    return isMirrored() ? new MirroredTiling(tiling()) : partitionToCheck();
  }

  /** The order in which a check takes them: it copies nothing. */
  public Partition partitionToCheck() {
    return method == Method.SEQUENCE ? new SingleWave(tiling()) : tiling();
  }

  /** Its method or, if the table was solved from patterns that are not the rules, the plain one. */
  public Method methodToCheck() {
    return method.suits(problem) ? method : Method.PLAIN;
  }

  /** Whether half the tiles are copies. A move must not cross a whole tile. */
  public boolean isMirrored() {
    Box box = problem.space().box();
    return method == Method.RAYS
        && !problem.remoteness()
        && problem.game() instanceof HeapGame game
        && game.heaps() == 2
        && game.symmetric()
        && box.side(0) == box.side(1)
        && box.side(0) <= Integer.MAX_VALUE
        && shape[0] == shape[1]
        && game.moves().stream().allMatch(move -> move.amounts()[0] <= shape[0]);
  }

  /** Whether moves split a single heap, and so lead to more heaps than the table has. */
  public boolean splitsBeyondTable() {
    return method == Method.SEQUENCE && problem.game().splits();
  }

  /** The tiling that lines run through: of positions or, in a sieve, of rows. */
  public Tiling lineTiling() {
    return method == Method.SIEVE ? tiling().withoutLastAxis() : tiling();
  }

  public Tracks tracks() {
    List<Move> moves = problem.moves();
    Box box = problem.space().box();
    return method == Method.SIEVE ? Tracks.ofRows(moves, box) : Tracks.ofPositions(moves, box);
  }

  /** For how many waves a block's letters may still be read. */
  public long reach() {
    if (method == Method.PURSUIT) {
      return 1;
    }
    Tiling tiling = lineTiling();
    if (method == Method.MASKS && tiling instanceof BoardTiling board) {
      return problem.placements().stream()
          .mapToLong(move -> Long.bitCount(move.takes() >>> board.lowBits()))
          .reduce(0, Math::max);
    }
    return !method.usesLines()
        ? tiling.waves()
        : tracks().all().stream()
            .mapToLong(track -> tiling.reach(track.direction()))
            .reduce(isMirrored() ? 1 : 0, Math::max);
  }

  /** Keeps from {@code results} what the method solves but the table does not hold. */
  public Results restrict(Results results) {
    return problem.sorted() && method.coversBox() ? new SortedResults(results) : results;
  }

  /** How many of the table's positions a block holds. */
  public long positionsIn(long block) {
    return problem.space() instanceof HeapSpace
        ? HeapSpace.countWithin(tiling().tile(block), problem.sorted())
        : tiling().block(block).size();
  }
}
