package dev.nimbus.verify;

import dev.nimbus.error.Failure;
import dev.nimbus.table.Page;
import dev.nimbus.table.Part;
import dev.nimbus.table.RowFile;
import dev.nimbus.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks through one block's rows of one part, and names the position when they are not right. */
final class StoredRows {
  private final Table table;
  private final Part part;
  private final long block;

  private final int keys;
  private final @Nullable RowFile file;
  private @Nullable Page page;
  private int pagesRead;
  private int row;

  StoredRows(Table table, Part part, long block) {
    this.table = table;
    this.part = part;
    this.block = block;

    keys = table.problem().space().columns().size();
    try {
      file = table.open(part, block).orElse(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (file != null && !file.columns().equals(part.columns(table.problem()))) {
      throw Failure.damaged(path() + " has the columns " + file.columns());
    }
    turnPage();
  }

  private void turnPage() {
    page = null;
    row = 0;
    if (file == null || pagesRead == file.pages()) {
      return;
    }
    try {
      page = file.page(pagesRead);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }

    if (!file.startsWith(pagesRead, page.position(0, keys))) {
      throw wrong(page.position(0, keys), "starts a page that the footer says starts elsewhere");
    }
    pagesRead++;
  }

  /** Whether the next row is this position's. */
  boolean isAt(long[] position) {
    return page != null && page.compare(row, position) == 0;
  }

  /** Requires the next row to be this position's. */
  void expect(long[] position) {
    if (!isAt(position)) {
      throw page != null && page.compare(row, position) < 0
          ? surplus(page)
          : wrong(position, part == Part.VALUES ? "has no row" : "is a P-position, but has no row");
    }
  }

  void expectEnd() {
    if (page != null) {
      throw surplus(page);
    }
  }

  private Failure surplus(Page current) {
    long[] position = current.position(row, keys);
    if (row > 0 && current.compare(row - 1, position) == 0) {
      return wrong(position, "has a repeated row");
    }
    boolean inBlock =
        table.problem().space().contains(position)
            && table.plan().tiling().blockOf(position) == block;
    return wrong(
        position,
        inBlock && part == Part.P_POSITIONS
            ? "is listed as a P-position, but the rules do not put one there"
            : "has a row where none belongs");
  }

  /** A value column of the next row, counted from 0. */
  long value(int column) {
    return Objects.requireNonNull(page).get(keys + column, row);
  }

  void advance() {
    if (++row == Objects.requireNonNull(page).rows()) {
      turnPage();
    }
  }

  Failure wrong(long[] position, String cause) {
    return Failure.damaged(
        "position %s %s (%s)".formatted(table.problem().space().format(position), cause, path()));
  }

  private String path() {
    return table.folder().path(part.path(block));
  }
}
