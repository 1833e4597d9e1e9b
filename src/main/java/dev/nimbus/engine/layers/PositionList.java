package dev.nimbus.engine.layers;

import dev.nimbus.core.RadixOrder;
import dev.nimbus.core.storage.PackedLongs;
import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.core.storage.SectionWriter;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Positions end to end, in the order in which they were added. */
final class PositionList {
  private final int columns;
  private long[] words = {};
  private int size;

  PositionList(int columns) {
    this.columns = columns;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  void add(long[] position) {
    words = LongArrays.grow(words, (size + 1) * columns);
    for (int column = 0; column < columns; column++) {
      words[size * columns + column] = position[column];
    }
    size++;
  }

  /** Writes a position into the array, which it returns. */
  long[] get(int index, long[] position) {
    for (int column = 0; column < columns; column++) {
      position[column] = words[index * columns + column];
    }
    return position;
  }

  boolean holdsAt(int index, long[] position) {
    long difference = 0;
    for (int column = 0; column < columns; column++) {
      difference |= words[index * columns + column] ^ position[column];
    }
    return difference == 0;
  }

  /** One column of some of them. */
  long[] column(int column, int[] indexes) {
    long[] cells = new long[indexes.length];
    for (int at = 0; at < cells.length; at++) {
      cells[at] = words[indexes[at] * columns + column];
    }
    return cells;
  }

  /**
   * The indexes in table order. As many columns as fit a word are sorted at once, the last first.
   */
  int[] sorted(int[] indexes) {
    int[] order = indexes;
    for (int column = columns - 1; column >= 0; ) {
      long[] keys = new long[order.length];
      for (int used = 0; column >= 0; column--) {
        long[] cells = column(column, order);
        int bits =
            Long.SIZE - Long.numberOfLeadingZeros(LongStream.of(cells).reduce(0, (a, b) -> a | b));
        if (used + bits >= Long.SIZE) {
          break;
        }
        for (int at = 0; at < keys.length; at++) {
          keys[at] |= cells[at] << used;
        }
        used += bits;
      }
      int[] before = order;
      order = IntStream.of(RadixOrder.of(keys, keys.length)).map(at -> before[at]).toArray();
    }
    return order;
  }

  /** Some of them, each column in as few bits as it needs. */
  void write(int[] indexes, SectionWriter out) {
    out.number(indexes.length);
    for (int column = 0; column < columns; column++) {
      PackedLongs.of(column(column, indexes)).write(out);
    }
  }

  /** Adds what {@link #write} wrote, and returns how many that is. */
  int read(SectionReader in) {
    int count = in.number();
    words = LongArrays.grow(words, (size + count) * columns);
    for (int column = 0; column < columns; column++) {
      PackedLongs cells = PackedLongs.read(in);
      for (int at = 0; at < count; at++) {
        words[(size + at) * columns + column] = cells.get(at);
      }
    }
    size += count;
    return count;
  }
}
