package dev.nimbus.table.read;

import dev.nimbus.core.space.Box;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.parquet.RowFile;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks through the rows of one file, holding no more than some of them at a time. */
final class RowCursor implements Cells {
  private final RowFile file;
  private final IntSupplier room;
  private final Predicate<Box> wanted;
  private List<Ids> held = List.of();

  /** The page that it holds whole, whose memory serves the next. */
  private @Nullable Page spent;

  private int row = -1;
  private int page;

  /** The rows of that page which have been held. */
  private int taken;

  /** {@code room} says how many rows it may hold. With few, it reads a page several times. */
  RowCursor(RowFile file, IntSupplier room, Predicate<Box> wanted) {
    this.wanted = wanted;
    this.file = file;
    this.room = room;
  }

  /** Moves to the next row, or to the first, and returns false after the last. */
  boolean next() {
    row++;
    while (held.isEmpty() || row == held.get(0).size()) {
      while (page < file.pages() && !wanted.test(file.bounds(page))) {
        page++;
      }
      if (page == file.pages()) {
        RowFile.recycle(spent);
        spent = null;
        return false;
      }
      refill();
    }
    return true;
  }

  private void refill() {
    Page whole = file.page(page, spent);
    int from = taken;
    int to = (int) Math.min(whole.rows(), (long) from + room.getAsInt());
    held =
        to - from == whole.rows()
            ? whole.cells()
            : whole.cells().stream()
                .map(
                    column -> {
                      Ids some = new Ids(column.isText(), to - from);
                      some.addAll(column, from, to);
                      return some;
                    })
                .toList();
    spent = to - from == whole.rows() ? whole : null;
    RowFile.recycle(spent == null ? whole : null);
    row = 0;
    taken = to == whole.rows() ? 0 : to;
    page += taken == 0 ? 1 : 0;
  }

  @Override
  public long number(int column) {
    return held.get(column).key(row);
  }

  @Override
  public String text(int column) {
    Column declared = file.schema().get(column);
    return switch (declared.kind()) {
      case TEXT -> held.get(column).name(row);
      case OPTIONAL_NUMBER -> number(column) < 0 ? "" : declared.format(number(column));
      case NUMBER, LABEL -> declared.format(number(column));
    };
  }

  /** This row and the later ones that it holds. */
  int rowsHeld() {
    return held.get(0).size() - row;
  }

  /** Moves on within those. */
  void skip(int rows) {
    row += rows;
  }

  void copy(int rows, long[][] columns, int at) {
    for (int column = 0; column < columns.length; column++) {
      System.arraycopy(held.get(column).keys(), row, columns[column], at, rows);
    }
  }

  /**
   * How many rows from this one on come no later than a position: at least 1, and at most so many.
   */
  int rowsUpTo(IntToLongFunction position, int keys, int most) {
    int count = 1;
    int step = 1;
    for (; count + step <= most && !isAfter(row + count + step - 1, position, keys); step *= 2) {
      count += step;
    }
    for (step /= 2; step > 0; step /= 2) {
      count += count + step <= most && !isAfter(row + count + step - 1, position, keys) ? step : 0;
    }
    return count;
  }

  private boolean isAfter(int other, IntToLongFunction position, int keys) {
    for (int column = 0; column < keys; column++) {
      if (held.get(column).key(other) != position.applyAsLong(column)) {
        return held.get(column).key(other) > position.applyAsLong(column);
      }
    }
    return false;
  }

  /** By so many columns, in table order. */
  int compare(RowCursor other, int keys) {
    for (int column = 0; column < keys; column++) {
      int order = Long.compare(number(column), other.number(column));
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
