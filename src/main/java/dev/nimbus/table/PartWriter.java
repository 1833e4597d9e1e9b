package dev.nimbus.table;

import dev.nimbus.plan.Problem;
import dev.nimbus.storage.Folder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers one block's rows of one part into pages. Its file is created with the first page. */
final class PartWriter implements Closeable {
  /** Small enough to decode for one look-up, and large enough for readers that scan. */
  private static final int PAGE_ROWS = 1 << 16;

  private static final int FIRST_CAPACITY = 1 << 10;

  private final Folder folder;
  private final String path;
  private final Part part;
  private final List<String> names;
  private final int keys;
  private final Tally tally;
  private final Page page;
  private @Nullable RowFileWriter file;

  PartWriter(Folder folder, String path, Part part, Problem problem, Tally tally) {
    this.folder = folder;
    this.path = path;
    this.part = part;
    this.tally = tally;
    names = part.columns(problem);
    keys = problem.space().columns().size();
    page = new Page(names.size(), FIRST_CAPACITY);
  }

  /** Adds the position whose last column is {@code offset} more than the origin's. */
  void add(long[] origin, int offset) {
    room();
    for (int column = 0; column < keys; column++) {
      page.columns[column][page.rows] = origin[column];
    }
    page.columns[keys - 1][page.rows++] += offset;
  }

  /** Adds rows as {@link Results#values} describes them. */
  void add(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    for (int next = from; next < to; ) {
      int count = Math.min(room(), to - next);
      int row = page.rows;
      for (int column = 0; column < keys - 1; column++) {
        Arrays.fill(page.columns[column], row, row + count, origin[column]);
      }
      long[] last = page.columns[keys - 1];
      long first = origin[keys - 1] + next;
      for (int i = 0; i < count; i++) {
        last[row + i] = first + i;
      }
      System.arraycopy(grundy, next, page.columns[keys], row, count);
      if (page.columns.length > keys + 1) {
        System.arraycopy(remoteness, next, page.columns[keys + 1], row, count);
      }
      page.rows += count;
      next += count;
    }
  }

  /** Makes room for a row, and says for how many there is. */
  private int room() {
    if (page.rows == page.columns[0].length) {
      if (page.rows < PAGE_ROWS) {
        Arrays.setAll(page.columns, column -> Arrays.copyOf(page.columns[column], PAGE_ROWS));
      } else {
        flush();
      }
    }
    return page.columns[0].length - page.rows;
  }

  private void flush() {
    try {
      tally.add(part, page);
      file().write(page);
      page.rows = 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RowFileWriter file() throws IOException {
    if (file == null) {
      file = new RowFileWriter(folder, path, names, keys);
    }
    return file;
  }

  Optional<TableFile> finish(boolean evenIfEmpty) throws IOException {
    if (page.rows > 0) {
      flush();
    }
    return file != null || evenIfEmpty ? Optional.of(file().finish()) : Optional.empty();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
