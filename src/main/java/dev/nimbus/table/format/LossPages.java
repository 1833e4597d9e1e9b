package dev.nimbus.table.format;

import dev.nimbus.core.Spares;
import dev.nimbus.core.simd.Loops;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gathers P-positions by their columns, and hands them on a page at a time. */
public final class LossPages {
  private static final Spares<long[][]> SPARES = new Spares<>();

  private final Consumer<List<Ids>> out;
  private final Loops loops = Loops.current();
  private long[][] columns;
  private int rows;

  /** The pages are only lent. */
  public LossPages(Schema schema, Consumer<List<Ids>> out) {
    this.out = out;
    columns = new long[schema.keys().size()][Long.SIZE];
  }

  public void add(long[] position) {
    for (int column = 0; column < columns.length; column++) {
      columns[column][rows] = position[column];
    }
    added(1);
  }

  /** Adds those among some {@link Results#values} whose value is 0. */
  public void addZeros(long[] origin, int from, int to, long[] grundy) {
    int last = columns.length - 1;
    int next = loops.min(grundy, from, to) > 0 ? to : from;
    while (next < to) {
      long[] places = columns[last];
      int end = rows;
      // With no branch, since in many games a third of the positions are lost.
      for (int stop = Math.min(to, next + places.length - rows); next < stop; next++) {
        places[end] = origin[last] + next;
        end += (int) ((grundy[next] - 1) >>> 63);
      }
      for (int column = 0; column < last; column++) {
        Arrays.fill(columns[column], rows, end, origin[column]);
      }
      added(end - rows);
    }
  }

  private void added(int count) {
    rows += count;
    if (rows == Results.PAGE_ROWS) {
      handOn();
    } else if (rows == columns[0].length) {
      long[][] larger =
          SPARES
              .take(spare -> spare.length == columns.length && spare[0].length > rows)
              .orElseGet(() -> new long[columns.length][4 * rows]);
      for (int column = 0; column < columns.length; column++) {
        System.arraycopy(columns[column], 0, larger[column], 0, rows);
      }
      columns = larger;
    }
  }

  /** Hands on what it holds, and gives its memory up. */
  public void flush() {
    handOn();
    if (columns[0].length > Long.SIZE) {
      SPARES.give(columns);
      columns = new long[columns.length][Long.SIZE];
    }
  }

  private void handOn() {
    if (rows > 0) {
      out.accept(Stream.of(columns).map(column -> Ids.ofNumbers(column, rows)).toList());
      rows = 0;
    }
  }
}
