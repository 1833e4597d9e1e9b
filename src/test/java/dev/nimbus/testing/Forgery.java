package dev.nimbus.testing;

import dev.nimbus.core.Values;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.Totals;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Results with one position's row spoilt.
 *
 * @param copies how many rows the position gets
 */
public record Forgery(
    Results honest, long[] target, int copies, long grundyError, long remotenessError)
    implements Results {
  @Override
  public void values(long[] origin, int from, int to, Values values) {
    for (int i = from; i < to; i++) {
      long[] position = origin.clone();
      position[position.length - 1] += i;
      boolean hit = Arrays.equals(position, target);
      Values row = values.select(new int[] {i});
      for (int column = 0; hit && column < row.width(); column++) {
        row.column(column)[0] += column == 0 ? grundyError : remotenessError;
      }

      for (int copy = 0; copy < (hit ? copies : 1); copy++) {
        honest.values(position, 0, 1, row);
      }
    }
  }

  /** An odd error changes a partizan game's winner. Each position becomes a page. */
  @Override
  public void rows(Part part, List<Ids> columns) {
    for (int row = 0; row < columns.get(0).size(); row++) {
      int at = row;
      long[] cells = columns.stream().mapToLong(column -> column.key(at)).toArray();
      boolean hit =
          part == Part.VALUES && Arrays.equals(cells, 0, target.length, target, 0, target.length);
      if (hit) {
        cells[target.length] ^= grundyError & 1;
        cells[target.length + 1] += remotenessError;
      }
      int times = hit ? copies : 1;
      honest.rows(
          part,
          LongStream.of(cells)
              .mapToObj(cell -> Ids.ofNumbers(new long[] {cell, cell}, times))
              .toList());
    }
  }

  @Override
  public void count(Totals more) {
    honest.count(more);
  }

  /** A sieve's P-position is moved along its row by the error. */
  @Override
  public void losing(long[] position) {
    boolean hit = Arrays.equals(position, target);
    long[] moved = position.clone();
    moved[moved.length - 1] += hit ? grundyError : 0;
    for (int copy = 0; copy < (hit ? copies : 1); copy++) {
      honest.losing(moved);
    }
  }
}
