package dev.nimbus.table;

import java.util.Arrays;

/** Consecutive rows, column by column. On disk they are a row group, with one page a column. */
public final class Page {
  final long[][] columns;
  int rows;

  Page(int columns, int capacity) {
    this.columns = new long[columns][capacity];
  }

  public int rows() {
    return rows;
  }

  public long get(int column, int row) {
    return columns[column][row];
  }

  /** The first {@code keys} columns of a row. */
  public long[] position(int row, int keys) {
    long[] position = new long[keys];
    Arrays.setAll(position, column -> columns[column][row]);
    return position;
  }

  /** Compares a row's position with another, in table order. */
  public int compare(int row, long[] position) {
    for (int column = 0; column < position.length; column++) {
      if (columns[column][row] != position[column]) {
        return Long.compare(columns[column][row], position[column]);
      }
    }
    return 0;
  }

  /** The last row that does not come after the position, or -1. */
  int floor(long[] position) {
    int row = -1;
    for (int step = Integer.highestOneBit(rows); step > 0; step >>= 1) {
      if (row + step < rows && compare(row + step, position) <= 0) {
        row += step;
      }
    }
    return row;
  }
}
