package dev.nimbus.engine.prefix;

import dev.nimbus.core.Bits;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.prefix.walk.Entries;
import dev.nimbus.table.format.Results;
import java.util.List;

/** Gives the entries of a tile as its rows. */
final class TileRows {
  private final MonotoneTuples tuples;
  private final Box tile;
  private final Entries[] entries;
  private final boolean pOnly;
  private final Results results;
  private final int last;
  private final int[] prefix;
  private final long[] position;
  private final Values values;

  TileRows(
      MonotoneTuples tuples, Box tile, List<Entries> entries, Problem problem, Results results) {
    this.tuples = tuples;
    this.tile = tile;
    this.entries = entries.toArray(Entries[]::new);
    this.results = results;
    pOnly = problem.pOnly();
    last = tile.axes() - 1;
    prefix = new int[last];
    position = new long[last + 1];
    values = Values.of(problem.goal(), (int) tile.side(last));
  }

  void report() {
    report(0, 0);
  }

  private void report(int column, long origin) {
    long[] weights = tuples.weights(column);
    int most = most(column);
    for (int number = least(column); number <= most; number++) {
      prefix[column] = number;
      position[column] = number;
      if (column + 1 < last) {
        report(column + 1, origin + weights[number]);
      } else if (pOnly) {
        reportLosses(origin + weights[number]);
      } else {
        reportValues(origin + weights[number]);
      }
    }
  }

  private int least(int column) {
    return Math.max(tuples.least(prefix, column), (int) tile.low()[column]);
  }

  private int most(int column) {
    return Math.min(tuples.most(prefix, column), (int) tile.high()[column]);
  }

  /** The weight of the last column is its number. */
  private void reportValues(long origin) {
    int least = least(last);
    int count = most(last) - least + 1;
    for (int pass = 0; pass < entries.length; pass++) {
      long[] column = values.column(pass);
      for (int i = 0; i < count; i++) {
        column[i] = entries[pass].get(origin + least + i);
      }
    }
    position[last] = least;
    results.values(position, 0, count, values);
  }

  private void reportLosses(long origin) {
    int end = most(last) + 1;
    for (int first = least(last); first < end; first += Long.SIZE) {
      long losses = ~Bits.word(entries[0].words(), origin + first) & Bits.lowest(end - first);
      for (; losses != 0; losses &= losses - 1) {
        position[last] = (long) first + Long.numberOfTrailingZeros(losses);
        results.losing(position);
      }
    }
  }
}
