package dev.nimbus.table.format;

import dev.nimbus.core.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Gathers rows of values that come in short runs by their columns, since the loops that encode,
 * hash and compare are quick only over many rows. Long runs pass straight on.
 */
public final class ShortRuns {
  private static final int LONG_RUN = 48;

  /** So many rows stay in the cache. */
  private static final int BATCH = 2048;

  /** Takes rows as {@link Results#values} describes them. */
  public interface Runs {
    void add(long[] origin, int from, int to, Values values);
  }

  private final int keys;
  private final Runs direct;
  private final Consumer<List<Ids>> batches;
  private final Consumer<long[]> losses;
  private final long[][] columns;

  /** Of each position column but the last: its number now, and the first row that has that. */
  private final long[] prefix;

  private final int[] since;
  private int rows;

  /** The zeros among the gathered rows go to {@code losses}. The batches are only lent. */
  public ShortRuns(
      Schema schema, Runs direct, Consumer<List<Ids>> batches, Consumer<long[]> losses) {
    this.direct = direct;
    this.batches = batches;
    this.losses = losses;
    keys = schema.keys().size();
    columns = new long[Math.max(keys, schema.columns(Part.VALUES).size())][0];
    prefix = new long[keys - 1];
    since = new int[keys - 1];
  }

  public void add(long[] origin, int from, int to, Values values) {
    if (to - from >= LONG_RUN) {
      flush();
      direct.add(origin, from, to, values);
    } else if (from < to) {
      gather(origin, from, to - from, values);
      if (rows >= BATCH) {
        flush();
      }
    }
  }

  private void gather(long[] origin, int from, int count, Values values) {
    if (columns[0].length == 0) {
      Arrays.setAll(columns, column -> new long[BATCH + LONG_RUN]);
    }
    for (int column = 0; column < prefix.length; column++) {
      if (prefix[column] != origin[column]) {
        fill(column);
        prefix[column] = origin[column];
      }
    }
    long[] places = columns[keys - 1];
    long[] grundy = columns[keys];
    long[] given = values.grundy();
    long place = origin[keys - 1] + from;
    for (int i = 0; i < count; i++) {
      places[rows + i] = place + i;
      grundy[rows + i] = given[from + i];
    }
    for (int column = keys + 1; column < columns.length; column++) {
      System.arraycopy(values.column(column - keys), from, columns[column], rows, count);
    }
    rows += count;
  }

  private void fill(int column) {
    Arrays.fill(columns[column], since[column], rows, prefix[column]);
    since[column] = rows;
  }

  /** Hands on what it holds. */
  public void flush() {
    if (rows > 0) {
      for (int column = 0; column < prefix.length; column++) {
        fill(column);
        since[column] = 0;
      }
      handOn(columns, rows);
      rows = 0;
    }
  }

  /** Takes rows that are gathered already. */
  public void add(long[][] batch, int count) {
    flush();
    handOn(batch, count);
  }

  private void handOn(long[][] batch, int count) {
    List<Ids> cells = new ArrayList<>(batch.length);
    for (long[] column : batch) {
      cells.add(Ids.ofNumbers(column, count));
    }
    batches.accept(cells);
    long[] position = new long[keys];
    long[] grundy = batch[keys];
    for (int row = 0; row < count; row++) {
      if (grundy[row] == 0) {
        for (int column = 0; column < keys; column++) {
          position[column] = batch[column][row];
        }
        losses.accept(position);
      }
    }
  }
}
