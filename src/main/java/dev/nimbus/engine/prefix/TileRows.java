package dev.nimbus.engine.prefix;

import dev.nimbus.core.Bits;
import dev.nimbus.core.Goal;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives the entries of a tile as its rows. The last columns take the same <i>suffixes</i> after
 * every prefix, or a range of them, so those are listed once and then copied.
 */
final class TileRows {
  private static final int MOST_SUFFIXES = 1 << 13;
  private static final int BATCH = 2048;

  private final MonotoneTuples tuples;
  private final Box tile;
  private final Entries[] entries;
  private final Goal goal;
  private final Results results;
  private final int[] tuple;
  private final long[] position;

  /** The first column of a suffix. */
  private final int cut;

  /** The columns of the suffixes and their offsets, and where each first number begins. */
  private final LongArrayList[] suffixes;

  private final LongArrayList offsets = new LongArrayList();
  private final int[] starts;
  private final long[][] batch;
  private int rows;

  TileRows(MonotoneTuples tuples, Box tile, List<Entries> entries, Goal goal, Results results) {
    this.tuples = tuples;
    this.tile = tile;
    this.entries = entries.toArray(Entries[]::new);
    this.goal = goal;
    this.results = results;
    tuple = new int[tile.axes()];
    position = new long[tile.axes()];
    int column = tile.axes() - 1;
    while (!goal.pOnly() && column > 1 && tuples.span(column - 1) <= MOST_SUFFIXES) {
      column--;
    }
    cut = column;
    suffixes = Stream.generate(LongArrayList::new).limit(tile.axes()).toArray(LongArrayList[]::new);
    starts = new int[(int) tile.high()[cut] + 2];
    batch = new long[tile.axes() + entries.size()][goal.pOnly() ? 0 : BATCH];
  }

  void report() {
    for (int number = (int) tile.low()[cut]; number <= tile.high()[cut]; number++) {
      tuple[cut] = number;
      listSuffixes(cut + 1, tuples.weights(cut)[number]);
      starts[number + 1] = offsets.size();
    }
    report(0, 0);
    if (rows > 0) {
      results.batch(batch, rows, goal);
    }
  }

  private void listSuffixes(int column, long offset) {
    if (column == tuple.length) {
      offsets.add(offset);
      IntStream.range(cut, column).forEach(each -> suffixes[each].add(tuple[each]));
      return;
    }
    for (int number = least(column); number <= most(column); number++) {
      tuple[column] = number;
      listSuffixes(column + 1, offset + tuples.weights(column)[number]);
    }
  }

  private void report(int column, long origin) {
    long[] weights = tuples.weights(column);
    int most = most(column);
    for (int number = least(column); number <= most; number++) {
      tuple[column] = number;
      position[column] = number;
      if (column + 1 < cut) {
        report(column + 1, origin + weights[number]);
      } else if (goal.pOnly()) {
        reportLosses(origin + weights[number]);
      } else if (least(cut) <= most(cut)) {
        reportValues(origin + weights[number], starts[least(cut)], starts[most(cut) + 1]);
      }
    }
  }

  private int least(int column) {
    return Math.max(tuples.least(tuple, column), (int) tile.low()[column]);
  }

  private int most(int column) {
    return Math.min(tuples.most(tuple, column), (int) tile.high()[column]);
  }

  private void reportValues(long origin, int from, int to) {
    for (int next = from, count; next < to; next += count) {
      count = Math.min(to - next, BATCH - rows);
      for (int column = 0; column < cut; column++) {
        Arrays.fill(batch[column], rows, rows + count, position[column]);
      }
      for (int column = cut; column < tuple.length; column++) {
        suffixes[column].getElements(next, batch[column], rows, count);
      }
      for (int pass = 0; pass < entries.length; pass++) {
        copy(entries[pass], origin, next, count, batch[tuple.length + pass]);
      }
      rows += count;
      if (rows == BATCH) {
        results.batch(batch, rows, goal);
        rows = 0;
      }
    }
  }

  private void copy(Entries from, long origin, int first, int count, long[] column) {
    long[] all = offsets.elements();
    for (int i = 0; i < count; i++) {
      column[rows + i] = from.get(origin + all[first + i]);
    }
  }

  /** The weight of the last column is its number. */
  private void reportLosses(long origin) {
    int end = most(cut) + 1;
    for (int first = least(cut); first < end; first += Long.SIZE) {
      long losses = ~Bits.word(entries[0].words(), origin + first) & Bits.lowest(end - first);
      for (; losses != 0; losses &= losses - 1) {
        position[cut] = (long) first + Long.numberOfTrailingZeros(losses);
        results.losing(position);
      }
    }
  }
}
