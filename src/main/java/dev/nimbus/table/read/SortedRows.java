package dev.nimbus.table.read;

import dev.nimbus.core.space.Box;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.parquet.RowFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/**
 * The rows of one part of any table, from all its files, in table order.
 *
 * @param wanted whether to read a page, by the bounds of its columns
 */
public record SortedRows(Table table, Part part, Predicate<Box> wanted) {
  /** The first cursors get most of this many cells, and each later one a smaller share. */
  private static final int CELLS = 1 << 23;

  private static final int FEWEST_ROWS = 256;

  private record Waiting(TableFile file, long[] first) {}

  public SortedRows(Table table, Part part) {
    this(table, part, bounds -> true);
  }

  /** The rows of one block alone, a page at a time. */
  public void readPages(long block, Consumer<Page> reader) {
    RowFile file = table.open(part, block).orElse(null);
    Page spent = null;
    for (int page = 0; file != null && page < file.pages(); page++) {
      if (wanted.test(file.bounds(page))) {
        spent = file.page(page, spent);
        reader.accept(spent);
      }
    }
    RowFile.recycle(spent);
  }

  /** The same, a row at a time. */
  public void read(long block, Consumer<Cells> reader) {
    table
        .open(part, block)
        .ifPresent(
            file -> {
              RowCursor cursor = new RowCursor(file, () -> Integer.MAX_VALUE, wanted);
              while (cursor.next()) {
                reader.accept(cursor);
              }
            });
  }

  public boolean hasText() {
    return columns().stream().anyMatch(column -> column.kind() == Column.Kind.TEXT);
  }

  public List<Column> columns() {
    return table.schema().columns(part);
  }

  /** Gives rows while the reader returns true. A file is opened only once its first row is due. */
  public void read(Predicate<Cells> reader) {
    merge(
        (cursor, rows) -> {
          for (int row = 1; row < rows; row++, cursor.skip(1)) {
            if (!reader.test(cursor)) {
              return false;
            }
          }
          return reader.test(cursor);
        });
  }

  /** The same, for a part that has no text. */
  public void readBatches(Batches reader) {
    long[][] batch = new long[columns().size()][Batches.ROWS];
    int[] held = {0};
    boolean isWanted =
        merge(
            (cursor, rows) -> {
              for (int left = rows, count; left > 0; left -= count) {
                count = Math.min(left, Batches.ROWS - held[0]);
                cursor.copy(count, batch, held[0]);
                cursor.skip(count == left ? count - 1 : count);
                held[0] = (held[0] + count) % Batches.ROWS;
                if (held[0] == 0 && !reader.take(batch, Batches.ROWS)) {
                  return false;
                }
              }
              return true;
            });
    if (isWanted && held[0] > 0) {
      reader.take(batch, held[0]);
    }
  }

  /** Takes so many rows from a cursor's on, leaves it at the last, and returns whether to go on. */
  private interface Runs {
    boolean take(RowCursor cursor, int rows);
  }

  private boolean merge(Runs reader) {
    int keys = table.schema().keyCount(part);
    int width = columns().size();
    Deque<Waiting> waiting = waiting();
    PriorityQueue<RowCursor> open = new PriorityQueue<>((a, b) -> a.compare(b, keys));
    IntSupplier room = () -> Math.max(FEWEST_ROWS, CELLS / width / (open.size() + 1));
    while (!waiting.isEmpty() || !open.isEmpty()) {
      if (open.isEmpty() || isDue(waiting, open.element(), keys)) {
        RowCursor cursor = new RowCursor(table.open(part, waiting.pop().file()), room, wanted);
        if (cursor.next()) {
          open.add(cursor);
        }
        continue;
      }
      RowCursor least = open.remove();
      int rows = least.rowsHeld();
      if (!open.isEmpty()) {
        rows = least.rowsUpTo(open.element()::number, keys, rows);
      }
      if (!waiting.isEmpty()) {
        long[] first = waiting.element().first();
        rows = least.rowsUpTo(column -> first[column], keys, rows);
      }
      if (!reader.take(least, rows)) {
        return false;
      }
      if (least.next()) {
        open.add(least);
      }
    }
    return true;
  }

  private Deque<Waiting> waiting() {
    List<Waiting> all = new ArrayList<>();
    for (TableFile listed : table.files(part)) {
      RowFile file = table.open(part, listed);
      if (file.pages() > 0) {
        all.add(new Waiting(listed, file.first()));
      }
    }
    all.sort(Comparator.comparing(Waiting::first, Arrays::compare));
    return new ArrayDeque<>(all);
  }

  private static boolean isDue(Deque<Waiting> waiting, RowCursor next, int keys) {
    for (int column = 0; column < keys && !waiting.isEmpty(); column++) {
      long first = waiting.element().first()[column];
      if (first != next.number(column)) {
        return first < next.number(column);
      }
    }
    return false;
  }
}
