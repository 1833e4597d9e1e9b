package dev.nimbus.family.heaps.solve;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.exchange.BlockExchange;
import dev.nimbus.family.heaps.LinePlan;
import dev.nimbus.family.heaps.lines.MirroredTiling;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/**
 * If the order of two heaps does not matter, half the tiles need only be copied. This passes on the
 * whole rows of a tile, and keeps their values for its mirror image.
 */
public final class MirrorImage implements Results {
  /** This many pairs of values fill a cache line. */
  private static final int STRIP = 8;

  private final Box tile;
  private final Results results;
  private final long[] words;
  private final int pairsInRow;

  /** Values take half a word each, so they must be below 2^32. */
  private MirrorImage(Box tile, Results results) {
    this.tile = tile;
    this.results = results;
    pairsInRow = (int) (tile.side(1) + 1) / 2;
    words = new long[Math.toIntExact(tile.side(0) * pairsInRow)];
  }

  /** Solves a tile of rays or, if it is the mirror image of one that is solved, copies it. */
  public static void solve(LinePlan plan, long block, BlockExchange exchange, Results results) {
    long image = plan.isMirrored() ? new MirroredTiling(plan.tiling()).mirror(block) : block;
    Box tile = plan.tiling().tile(block);
    boolean copied = !plan.problem().space().sorted();
    if (image > block && copied) {
      MirrorImage mirror = new MirrorImage(tile, results);
      new LineKernel(plan, block, exchange, mirror).solve();
      exchange.send(image, LongArrayList.wrap(mirror.words));
    } else if (image >= block) {
      new LineKernel(plan, block, exchange, results).solve();
    } else if (copied) {
      copy(tile, exchange.receive(image), results);
    }
  }

  @Override
  public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    int start = (int) (origin[0] - tile.low()[0]) * pairsInRow;
    for (int pair = 0; pair < to / 2; pair++) {
      words[start + pair] = grundy[2 * pair] | grundy[2 * pair + 1] << Integer.SIZE;
    }
    if (to % 2 == 1) {
      words[start + to / 2] = grundy[to - 1];
    }
    results.values(origin, from, to, grundy, remoteness);
  }

  @Override
  public void losing(long[] position) {
    results.losing(position);
  }

  /** Gives the rows of a tile, from the message of its mirror image. */
  private static void copy(Box tile, LongBuffer message, Results results) {
    int rows = (int) tile.side(0);
    int length = (int) tile.side(1);
    int pairs = (rows + 1) / 2;
    long[] strip = new long[STRIP * length];
    long[] values = new long[length];
    long[] origin = tile.low().clone();
    long[] noRemoteness = {};
    for (int row = 0; row < rows; row++, origin[0]++) {
      if (row % (2 * STRIP) == 0) {
        gather(message, row / 2, pairs, strip);
      }
      for (int place = 0, at = row / 2 % STRIP; place < length; place++, at += STRIP) {
        values[place] = strip[at] >>> (row % 2 * Integer.SIZE) & 0xffffffffL;
      }
      results.values(origin, 0, length, values, noRemoteness);
    }
  }

  /** Each of these reads misses the cache. With no work between them, they overlap. */
  private static void gather(LongBuffer message, int first, int pairs, long[] strip) {
    int count = Math.min(STRIP, pairs - first);
    for (int to = 0, from = first; to < strip.length; to += STRIP, from += pairs) {
      for (int pair = 0; pair < count; pair++) {
        strip[to + pair] = message.get(from + pair);
      }
    }
  }
}
