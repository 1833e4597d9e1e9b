package dev.nimbus.engine.model;

import dev.nimbus.core.Goal;
import dev.nimbus.core.ReusedArray;
import dev.nimbus.core.ValueColumn;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Box;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Passes on the whole rows of a tile, or its P-positions, and keeps them for the tile in which the
 * first two heaps have changed places. Values must fit an int.
 */
final class MirrorImage implements Results {
  /** So many values fill a cache line. */
  private static final int STRIP = 16;

  /** One for each column. */
  private static final List<ReusedArray<int[]>> ARRAYS =
      Stream.generate(() -> new ReusedArray<int[]>(int[]::new))
          .limit(1L + ValueColumn.ALL.size())
          .toList();

  private final Box tile;
  private final Results results;
  private final int last;
  private final int length;

  /** Of a row. It is odd in cache lines, or a column would compete for one place in the cache. */
  private final int stride;

  private final Goal goal;
  private final int[][] kept;
  private int rows;

  /** For each size of the second heap, the other heaps of its P-positions, end to end. */
  private final IntArrayList[] losses;

  MirrorImage(Box tile, Goal goal, Results results) {
    this.goal = goal;
    kept = new int[goal.names().size()][];
    this.tile = tile;
    this.results = results;
    last = tile.axes() - 1;
    length = Math.toIntExact(tile.side(last));
    stride = last == 1 && length > STRIP * STRIP ? ((length + STRIP - 1) & -STRIP) | STRIP : length;
    losses = Stream.generate(IntArrayList::new).limit(tile.side(1)).toArray(IntArrayList[]::new);
  }

  @Override
  public void values(long[] origin, int from, int to, Values values) {
    if (rows == 0) {
      int size = Math.multiplyExact(tile.withoutLastAxis().volume().intValueExact(), stride);
      Arrays.setAll(kept, column -> ARRAYS.get(column).atLeast(size));
    }
    for (int column = 0; column < kept.length; column++) {
      keep(values.column(column), kept[column]);
    }
    rows++;
    results.values(origin, from, to, values);
  }

  private void keep(long[] row, int[] into) {
    int start = rows * stride;
    for (int place = 0; place < length; place++) {
      into[start + place] = (int) row[place];
    }
  }

  @Override
  public void losing(long[] position) {
    IntArrayList others = losses[(int) (position[1] - tile.low()[1])];
    others.add((int) position[0]);
    for (int heap = 2; heap <= last; heap++) {
      others.add((int) position[heap]);
    }
    results.losing(position);
  }

  /** Gives the image's rows, in its own order. */
  void copyTo(Results image) {
    if (rows == 0) {
      copyLosses(image);
    } else if (last == 1) {
      transpose(image);
    } else {
      reorderRows(image);
    }
  }

  private void copyLosses(Results image) {
    long[] position = new long[last + 1];
    for (int second = 0; second < losses.length; second++) {
      position[0] = tile.low()[1] + second;
      for (int at = 0; at < losses[second].size(); ) {
        for (int heap = 1; heap <= last; heap++) {
          position[heap] = losses[second].getInt(at++);
        }
        image.losing(position);
      }
    }
  }

  private void transpose(Results image) {
    Values[] strip =
        Stream.generate(() -> Values.of(goal, rows))
            .limit(Math.min(STRIP, length))
            .toArray(Values[]::new);
    long[] origin = {0, tile.low()[0]};
    for (int first = 0; first < length; first += STRIP) {
      int count = Math.min(STRIP, length - first);
      for (int value = 0; value < kept.length; value++) {
        readColumns(value, first, count, strip);
      }
      for (int column = 0; column < count; column++) {
        origin[0] = tile.low()[1] + first + column;
        image.values(origin, 0, rows, strip[column]);
      }
    }
  }

  /** A square at a time: its first column misses the cache, in loads that overlap, and no other. */
  private void readColumns(int value, int first, int count, Values[] strip) {
    int[] from = kept[value];
    for (int top = 0, height = rows; top < height; top += 4 * STRIP) {
      int bottom = Math.min(top + 4 * STRIP, height);
      for (int column = 0; column < count; column++) {
        long[] to = strip[column].column(value);
        for (int row = top, at = top * stride + first + column; row < bottom; row++, at += stride) {
          to[row] = from[at];
        }
      }
    }
  }

  private void reorderRows(Results image) {
    Box swapped = new Box(tile.low().clone(), tile.high().clone());
    LongArrays.swap(swapped.low(), 0, 1);
    LongArrays.swap(swapped.high(), 0, 1);
    long[] origin = swapped.low().clone();
    Values values = Values.of(goal, length);
    do {
      long row = 0;
      for (int heap = 0; heap < last; heap++) {
        row = row * tile.side(heap) + origin[heap < 2 ? 1 - heap : heap] - tile.low()[heap];
      }
      for (int column = 0; column < kept.length; column++) {
        readRow(kept[column], (int) row * stride, values.column(column));
      }
      image.values(origin, 0, length, values);
    } while (swapped.nextRow(origin));
  }

  private static void readRow(int[] kept, int start, long[] row) {
    for (int place = 0; place < row.length; place++) {
      row[place] = kept[start + place];
    }
  }
}
