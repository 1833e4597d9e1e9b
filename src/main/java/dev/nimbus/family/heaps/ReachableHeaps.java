package dev.nimbus.family.heaps;

import dev.nimbus.core.space.Space;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.recurrence.Compilation;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Move;
import dev.nimbus.table.format.TableSpec;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.LongStream;

/** The heaps that play reaches from a start. */
public final class ReachableHeaps extends Problem {
  private final long[] start;

  public ReachableHeaps(HeapGame game, Space space, TableSpec spec, long[] start) {
    super(game, space, spec);
    this.start = start;
  }

  @Override
  public Optional<SortedMap<Integer, Double>> listedLines(boolean all) {
    return game() instanceof LinearGame linear ? Compilation.allLines(linear) : Optional.empty();
  }

  /** The moves that take from one heap alone reach a whole grid of positions. */
  @Override
  public double leastReachable() {
    HeapGame game = (HeapGame) game();
    double positions = 1;
    for (int heap = 0; heap < start.length; heap++) {
      long sizes = 1;
      for (Move move : game.moves()) {
        long amount = move.amounts()[heap];
        if (amount == LongStream.of(move.amounts()).sum()) {
          sizes = Math.max(sizes, (start[heap] - game.smallestHeap()) / amount + 1);
        }
      }
      positions *= (double) sizes / (spec().sorted() ? heap + 1 : 1);
    }
    return Math.max(1, Math.floor(positions));
  }
}
