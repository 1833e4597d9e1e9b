package dev.nimbus.analysis.export;

import dev.nimbus.analysis.formula.Selection;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.read.Cells;
import dev.nimbus.table.read.SortedRows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/**
 * Refuses a b-file of chosen rows if a position beyond the table could come before one of them,
 * since all later terms would be misnumbered.
 *
 * <p>A line is the positions that differ in one heap. If the chosen rows have one value, and no
 * line of the table has that value twice, then a line that has it is taken to be whole.
 */
public final class MissingTerms {
  private final BlockTable table;
  private final Part part;
  private final long[] parameters;
  private final Selection selection;
  private final Box box;
  private final long[] lastRow;
  private long rows;
  private long value;
  private boolean valuesDiffer;

  public MissingTerms(BlockTable table, Part part, long[] parameters, Selection selection) {
    this.table = table;
    this.part = part;
    this.parameters = parameters;
    this.selection = selection;
    box = table.problem().space().box();
    lastRow = new long[box.axes()];
  }

  /** Among the first {@code limit} chosen rows. */
  public void requireNone(long limit) {
    selection.rows(table.table(), part, parameters, cells -> note(cells) < limit);
    for (int heap = 1; heap < box.axes() && rows > 0; heap++) {
      Box beyond = new Box(box.low().clone(), box.high().clone());
      beyond.low()[heap] = box.high()[heap] + 1;
      beyond.high()[heap] = Long.MAX_VALUE;
      if (mayHaveTerm(beyond, heap)) {
        requireWhole(beyond, heap, valuesDiffer ? new Roaring64Bitmap() : wholeLines(heap));
      }
    }
  }

  private long note(Cells cells) {
    Arrays.setAll(lastRow, cells::number);
    valuesDiffer |= rows > 0 && valueOf(cells) != value;
    value = valueOf(cells);
    return ++rows;
  }

  private long valueOf(Cells cells) {
    return part == Part.VALUES ? cells.number(box.axes()) : 0;
  }

  private boolean mayHaveTerm(Box lines, int heap) {
    return Arrays.compare(lines.low(), 0, heap, lastRow, 0, heap) < 0
        && selection.mayHold(
            new Box(
                ArrayUtils.addAll(parameters, lines.low()),
                ArrayUtils.addAll(parameters, lines.high())));
  }

  private void requireWhole(Box lines, int heap, Roaring64Bitmap whole) {
    if (!mayHaveTerm(lines, heap)) {
      return;
    }
    for (int axis = 0; axis < box.axes(); axis++) {
      if (axis != heap && lines.side(axis) > 1) {
        Box first = new Box(lines.low(), lines.high().clone());
        Box second = new Box(lines.low().clone(), lines.high());
        first.high()[axis] = (lines.low()[axis] + lines.high()[axis]) / 2;
        second.low()[axis] = first.high()[axis] + 1;
        requireWhole(first, heap, whole);
        requireWhole(second, heap, whole);
        return;
      }
    }
    if (!whole.contains(line(lines.low(), heap))) {
      throw refusal(lines.low(), heap);
    }
  }

  private Roaring64Bitmap wholeLines(int heap) {
    Roaring64Bitmap whole = new Roaring64Bitmap();
    int[] sorted = table.problem().space().sortedColumns();
    int[] mirrors = ArrayUtils.contains(sorted, heap) ? sorted : new int[] {heap};
    long[] position = new long[box.axes()];
    new SortedRows(table.table(), part)
        .read(
            cells -> {
              Arrays.setAll(position, cells::number);
              if (valueOf(cells) != value || add(position, heap, mirrors, whole)) {
                return true;
              }
              whole.clear();
              return false;
            });
    return whole;
  }

  /** A sorted row stands for a position on a line of each heap. Returns whether all were new. */
  private boolean add(long[] position, int heap, int[] mirrors, Roaring64Bitmap whole) {
    for (int i = mirrors.length - 1; i >= 0; i--) {
      long[] image = position.clone();
      int[] others = ArrayUtils.removeElement(mirrors, heap);
      int[] sources = ArrayUtils.remove(mirrors, i);
      IntStream.range(0, others.length).forEach(k -> image[others[k]] = position[sources[k]]);
      boolean repeats = i > 0 && position[mirrors[i]] == position[mirrors[i - 1]];
      if (!repeats && whole.contains(line(image, heap))) {
        return false;
      } else if (!repeats) {
        whole.addLong(line(image, heap));
      }
    }
    return true;
  }

  private long line(long[] position, int heap) {
    long line = 0;
    for (int axis = 0; axis < box.axes(); axis++) {
      line = axis == heap ? line : line * (box.high()[axis] + 1) + position[axis];
    }
    return line;
  }

  private Failure refusal(long[] first, int heap) {
    List<String> names = table.problem().space().columns();
    return Failure.refused(
        ("this b-file could miss a term beyond the table, at %s or a greater %s, and misnumber the rest;"
                + " make %s stop before that, or add 'and %s <= %d' if you want no greater %s")
            .formatted(
                Tuples.format(first),
                names.get(heap),
                Setting.WHERE,
                names.get(heap),
                box.high()[heap],
                names.get(heap)));
  }
}
