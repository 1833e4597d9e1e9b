package dev.nimbus.engine.sieve.lines;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** The places of the P-positions in each row of a tile, and in the rows just before it. */
public final class EarlierRows {
  /**
   * For each row, 0 or one more than its only place. For several, minus one more than where their
   * count is in {@link #several}.
   */
  private final long[] rows;

  private final LongArrayList several = new LongArrayList();

  EarlierRows(int count) {
    rows = new long[count];
  }

  /** Otherwise none of these rows will be read, and none may be put. */
  public boolean areKept() {
    return rows.length > 0;
  }

  public int count(int row) {
    return rows[row] >= 0 ? Long.signum(rows[row]) : (int) several.getLong((int) ~rows[row]);
  }

  public long place(int row, int index) {
    return rows[row] >= 0 ? rows[row] - 1 : several.getLong((int) -rows[row] + index);
  }

  public void put(int row, long[] places, int count) {
    if (count > 1) {
      rows[row] = ~several.size();
      several.add(count);
      several.addElements(several.size(), places, 0, count);
    } else if (count == 1) {
      rows[row] = places[0] + 1;
    }
  }

  void write(int row, LongArrayList message) {
    message.add(count(row));
    for (int index = 0; index < count(row); index++) {
      message.add(place(row, index));
    }
  }

  void read(int row, LongBuffer message) {
    long[] places = new long[(int) message.get()];
    message.get(places);
    put(row, places, places.length);
  }
}
