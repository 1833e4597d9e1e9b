package dev.nimbus.engine.read;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Values;
import dev.nimbus.core.simd.Loops;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.parquet.RowFile;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks through one block's rows of one folder, and names the position when they are not right. */
public final class StoredRows {

  private final BlockTable table;
  private final Problem problem;
  private final Part part;
  private final long block;
  private final int keys;
  private final boolean checksBounds;
  private final @Nullable RowFile file;
  private @Nullable Page page;
  private final Values taken;
  private int row;

  private long[] run = {};
  private int runLength;
  private final Loops loops = Loops.current();

  public StoredRows(BlockTable table, Part part, long block) {
    this(table, part, block, false);
  }

  /** With {@code checksBounds}, each page is held to the statistics that its file gives for it. */
  public StoredRows(BlockTable table, Part part, long block, boolean checksBounds) {
    this.checksBounds = checksBounds;
    this.table = table;
    this.part = part;
    this.block = block;
    problem = table.problem();
    keys = problem.space().columns().size();
    taken = Values.of(problem.goal(), 1);
    file = table.table().open(part, block).orElse(null);
    turnPage(0);
  }

  private void turnPage(int number) {
    Page spent = page;
    page = file != null && number < file.pages() ? file.page(number, spent) : null;
    if (page == null) {
      RowFile.recycle(spent);
    }
    row = 0;
    if (checksBounds && file != null && page != null) {
      file.checkBounds(page);
    }
  }

  /** The value of the block's next position, whether it has a row or need not have one. */
  public long take(long[] position) {
    boolean absent = !isAt(position) && problem.valueOfAbsent(position) >= 0;
    if (!absent) {
      expect(position);
    }
    for (int column = 1; column < taken.width(); column++) {
      taken.column(column)[0] = absent ? Values.UNKNOWN : value(column);
    }
    if (absent) {
      return problem.valueOfAbsent(position);
    }
    long value = problem.pOnly() ? 0 : problem.valueOf(value(0), position[keys - 1]);
    advance();
    return value;
  }

  /** Takes it as one lent row, with each number brought within 0 and a bound. */
  Values takeWithin(long[] position, long largest) {
    taken.grundy()[0] = take(position);
    for (int column = 0; column < taken.width(); column++) {
      taken.column(column)[0] = Math.max(0, Math.min(taken.get(column, 0), largest));
    }
    return taken;
  }

  /** Whether the next row is this position's. */
  public boolean isAt(long[] position) {
    return page != null && page.compare(row, position) == 0;
  }

  public boolean isAtOrBefore(long[] position) {
    return page != null && page.compare(row, position) <= 0;
  }

  public int rowsLeftInPage() {
    return page == null ? 0 : page.rows() - row;
  }

  /** Passes over the next rows of the page, if they are these {@link Results#values}. */
  public boolean skipIfEqual(long[] origin, int from, int to, Values values) {
    int end = row + to - from;
    if (page == null || end > page.rows()) {
      return false;
    }
    long[][] columns = page.columns();
    boolean equal =
        Arrays.equals(
            columns[keys - 1], row, end, run(origin[keys - 1] + from, to - from), 0, to - from);
    for (int column = 0; equal && column < values.width(); column++) {
      equal = Arrays.equals(columns[keys + column], row, end, values.column(column), from, to);
    }
    for (int column = 0; equal && column < keys - 1; column++) {
      // Each equals the next.
      equal =
          columns[column][row] == origin[column]
              && Arrays.equals(columns[column], row, end - 1, columns[column], row + 1, end);
    }
    if (equal) {
      row = end - 1;
      advance();
    }
    return equal;
  }

  /** Passes over as many of these rows as come next, and returns that number or a smaller one. */
  public int skipEqual(List<Ids> columns) {
    int skipped = 0;
    while (page != null && skipped < columns.get(0).size()) {
      int count = Math.min(columns.get(0).size() - skipped, rowsLeftInPage());
      for (int column = 0; column < columns.size(); column++) {
        if (!Arrays.equals(
            page.columns()[column],
            row,
            row + count,
            columns.get(column).keys(),
            skipped,
            skipped + count)) {
          return skipped;
        }
      }
      skipped += count;
      row += count - 1;
      advance();
    }
    return skipped;
  }

  /** The rows of a tile mostly begin alike, so the last run is kept. */
  private long[] run(long start, int length) {
    if (runLength < length || run[0] != start) {
      runLength = length;
      run = LongArrays.grow(run, length, 0);
      loops.fill(run, 0, length, start, 1);
    }
    return run;
  }

  /** Requires the next row to be this position's. */
  public void expect(long[] position) {
    if (!isAt(position)) {
      throw page != null && page.compare(row, position) < 0
          ? surplus(page)
          : wrong(position, part == Part.VALUES ? "has no row" : "is a P-position, but has no row");
    }
  }

  public void expectEnd() {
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
        problem.space().contains(position) && table.blockOf().applyAsLong(position) == block;
    return wrong(
        position,
        inBlock && part == Part.P_POSITIONS
            ? "is listed as a P-position, but the rules do not put one there"
            : "has a row where none belongs");
  }

  /** A value column of the next row, counted from 0. */
  public long value(int column) {
    return Objects.requireNonNull(page).get(keys + column, row);
  }

  public void advance() {
    Page current = Objects.requireNonNull(page);
    if (++row == current.rows()) {
      turnPage(current.number() + 1);
    }
  }

  public Failure wrong(long[] position, String cause) {
    return Failure.damaged(
        "position %s %s (%s)".formatted(problem.space().format(position), cause, path()));
  }

  private String path() {
    return table.table().folder().path(part.path(block));
  }
}
