package dev.nimbus.table;

import dev.nimbus.plan.Problem;
import dev.nimbus.space.Results;
import dev.nimbus.storage.Folder;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers one block's rows of one part into pages. Its file is created with the first page. */
final class PartWriter implements Closeable {

  private final Folder folder;
  private final String path;
  private final List<Column> schema;
  private final int keys;
  private final DeltaEncoder[] columns;
  private int rows;
  private @Nullable RowFileWriter file;

  PartWriter(Folder folder, String path, Part part, Problem problem) {
    this.folder = folder;
    this.path = path;
    schema = part.schema(problem);
    keys = part == Part.SEQUENCE ? 1 : problem.space().columns().size();
    columns = Stream.generate(DeltaEncoder::new).limit(schema.size()).toArray(DeltaEncoder[]::new);
  }

  void add(long[] row) {
    for (int column = 0; column < columns.length; column++) {
      columns[column].add(row[column]);
    }
    added(1);
  }

  /** Adds rows as {@link Results#values} describes them. */
  void add(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    for (int next = from; next < to; ) {
      int count = Math.min(Results.PAGE_ROWS - rows, to - next);
      for (int column = 0; column < keys - 1; column++) {
        columns[column].addRun(origin[column], 0, count);
      }
      columns[keys - 1].addRun(origin[keys - 1] + next, 1, count);
      columns[keys].add(grundy, next, next + count);
      if (columns.length > keys + 1) {
        columns[keys + 1].add(remoteness, next, next + count);
      }
      added(count);
      next += count;
    }
  }

  /** Writes rows that are given by their columns as a page of their own. */
  void addPage(long[][] cells, int count) {
    try {
      List<DeltaEncoder.Encoded> pages = new ArrayList<>();
      for (int column = 0; column < columns.length; column++) {
        if (schema.get(column).kind() == Column.Kind.LABEL) {
          pages.add(LabelPages.encode(cells[column], count));
        } else {
          columns[column].add(cells[column], 0, count);
          pages.add(columns[column].finish());
        }
      }
      file().write(pages, count);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void added(int count) {
    rows += count;
    if (rows == Results.PAGE_ROWS) {
      flush();
    }
  }

  private void flush() {
    try {
      file().write(Stream.of(columns).map(DeltaEncoder::finish).toList(), rows);
      rows = 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RowFileWriter file() throws IOException {
    if (file == null) {
      file = new RowFileWriter(folder, path, schema, keys);
    }
    return file;
  }

  Optional<TableFile> finish(boolean evenIfEmpty) throws IOException {
    if (rows > 0) {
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
