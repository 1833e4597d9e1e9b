package dev.nimbus.analysis.export;

import dev.nimbus.analysis.formula.KnownDigits;
import dev.nimbus.analysis.formula.Selection;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableSpec;
import dev.nimbus.table.read.SortedRows;
import dev.nimbus.table.read.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A table as an OEIS b-file: an index and a term a line.
 *
 * @param column of the values, counted from 0
 * @param offset the first index; null for the usual one
 */
public record BFile(BlockTable table, int column, @Nullable Long offset, LineWriter out) {
  /** How many values of the antidiagonals are held at a time. */
  private static final int BAND = 1 << 23;

  public void write(Part part) {
    Box box = table.problem().space().box();
    boolean heaps = !table.problem().spec().max().isEmpty();
    if (heaps && box.axes() == 1 && part == Part.P_POSITIONS) {
      new SortedRows(table.table(), part).read(cells -> term(1, cells.number(0)));
    } else if (table.problem().space().hasGaps()) {
      throw Failure.refused(
          "a b-file may have no gaps, but not all heaps are positions of %s; try %s csv, or %s"
              .formatted(table.problem().game().spec(), Setting.FORMAT, Setting.SELECT));
    } else if (part == Part.SEQUENCE || (heaps && box.axes() == 1)) {
      new SortedRows(table.table(), part)
          .read(cells -> term(box.low()[0], cells.number(1 + column)));
    } else if (heaps && box.axes() == 2 && part == Part.VALUES) {
      antidiagonals(box);
    } else {
      throw unsuited(table.problem().spec());
    }
  }

  /** Writes the one cell of each row that it is given, from this index on. */
  public static Selection.Reader of(List<String> names, long offset, LineWriter out) {
    if (names.size() != 1) {
      throw Failure.refused(
          "a b-file has one term a line, so %s must name one of %s"
              .formatted(Setting.SELECT, String.join(", ", names)));
    }
    return cells -> {
      Object term = cells.get(0);
      if (!(term instanceof Long || (term instanceof KnownDigits digits && digits.isWhole()))) {
        throw Failure.refused(
            "a b-file has whole numbers, but %s is %s%s"
                .formatted(
                    names.get(0),
                    term instanceof KnownDigits digits && !digits.isExact() ? "about " : "",
                    term));
      }
      out.line().append(out.count() + offset).append(' ').append(term);
      return out.end();
    };
  }

  public static Failure unsuited(TableSpec spec) {
    return Failure.refused(
        "a b-file is of one heap, or of the values of two, and not of "
            + spec.describe()
            + "; try %s csv, or %s".formatted(Setting.FORMAT, Setting.SELECT));
  }

  private boolean term(long usualOffset, long term) {
    long index = out.count() + Objects.requireNonNullElse(offset, usualOffset);
    out.line().append(index).append(' ').append(term);
    return out.end();
  }

  /** Only those that the table has whole, since a b-file may have no gaps. Along each, h0 rises. */
  private void antidiagonals(Box box) {
    long count =
        table.problem().spec().sorted()
            ? Math.min(box.side(1), 2 * box.side(0))
            : Math.min(box.side(0), box.side(1));
    for (long first = 0, end = 1; first < count; first = end++) {
      while (end < count
          && before(end + 1) - before(first) <= Math.min(BAND - end, out.room()) + end) {
        end++;
      }
      for (long value : band(box.low()[0], first, end)) {
        if (!term(0, value)) {
          return;
        }
      }
    }
  }

  /** How many terms come before an antidiagonal. */
  private static long before(long diagonal) {
    return diagonal * (diagonal + 1) / 2;
  }

  private long[] band(long low, long first, long end) {
    long[] values = new long[Math.toIntExact(before(end) - before(first))];
    Arrays.fill(values, -1);
    Tiling tiling = table.plan().tiling();
    Box square = new Box(new long[] {low, low}, new long[] {low + end - 1, low + end - 1});
    Table files = table.table();
    for (long block : tiling.touching(square)) {
      Box tile = tiling.tile(block);
      boolean crosses =
          tile.low()[0] + tile.low()[1] - 2 * low < end
              && tile.high()[0] + tile.high()[1] - 2 * low >= first;
      if (crosses) {
        files.pages(Part.VALUES, block).forEach(page -> place(page, low, first, end, values));
      }
    }
    if (LongStream.of(values).anyMatch(value -> value < 0)) {
      throw Failure.damaged(
          "the table in " + files.folder().path("") + " lacks rows; see 'nimbus verify'");
    }
    return values;
  }

  private void place(Page page, long low, long first, long end, long[] values) {
    boolean sorted = table.problem().spec().sorted();
    for (int row = 0; row < page.rows(); row++) {
      long down = page.get(0, row) - low;
      long across = page.get(1, row) - low;
      if (down + across >= first && down + across < end) {
        int start = (int) (before(down + across) - before(first));
        values[start + (int) down] = page.get(2 + column, row);
        values[start + (int) (sorted ? across : down)] = page.get(2 + column, row);
      }
    }
  }
}
