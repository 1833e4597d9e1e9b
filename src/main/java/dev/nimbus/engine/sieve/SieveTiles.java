package dev.nimbus.engine.sieve;

import dev.nimbus.core.ReusedArray;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.StackedTiling;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.recurrence.derive.RowSymmetry;
import dev.nimbus.engine.sieve.lines.SieveLines;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The tiles of a row sieve, and what passes between them. Of a sorted table only the sorted tiles
 * are solved, if the sweep has the symmetries for that. Each then also sends what its images would.
 *
 * @param steps those by which anything passes from a row to another
 * @param alike the heaps that the symmetries exchange
 */
record SieveTiles(
    StackedTiling stacks, List<long[]> steps, List<RowSymmetry> symmetries, int[] alike) {
  private static final ReusedArray<long[]> MESSAGES = new ReusedArray<>(long[]::new);

  private long idOf(Box tile) {
    return stacks.touching(tile)[0];
  }

  /** The tile that is solved in place of this one. */
  private long solvedFor(long block) {
    Box tile = stacks.stackOf(block);
    Tuples.sort(tile.low(), alike);
    Tuples.sort(tile.high(), alike);
    return idOf(tile);
  }

  boolean isSolved(long block) {
    return solvedFor(block) == block;
  }

  /** The other tiles that are a step before this one, or after it. */
  private LongStream neighbours(long block, int direction) {
    Box tile = stacks.stackOf(block);
    return steps.stream()
        .flatMapToLong(step -> LongStream.of(stacks.touching(tile.shifted(step, direction))))
        .filter(other -> other != block)
        .distinct();
  }

  long[] inputs(long block) {
    return isSolved(block)
        ? neighbours(block, -1).map(this::solvedFor).distinct().toArray()
        : new long[0];
  }

  long reach() {
    return steps.stream().mapToLong(stacks.stacks()::reach).reduce(0, Math::max);
  }

  void receive(SieveLines lines, BlockExchange exchange) {
    long block = exchange.block();
    for (long from : neighbours(block, -1).toArray()) {
      lines.read(
          stacks.stackOf(from),
          stacks.stackOf(block),
          exchange.part(solvedFor(from), from + "-" + block));
    }
  }

  void send(SieveLines lines, BlockExchange exchange) {
    LongArrayList message = LongArrayList.wrap(MESSAGES.atLeast(1));
    LongSet images = new LongOpenHashSet();
    for (RowSymmetry symmetry : symmetries) {
      Box image = symmetry.image(stacks.stackOf(exchange.block()));
      long from = idOf(image);
      for (long to :
          images.add(from) ? neighbours(from, 1).filter(this::isSolved).toArray() : new long[0]) {
        message.clear();
        lines.write(symmetry, image, stacks.stackOf(to), message);
        exchange.sendPart(from + "-" + to, message);
      }
    }
    MESSAGES.keep(message.elements());
  }
}
