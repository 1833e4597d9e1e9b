package dev.nimbus.engine.sieve.lines;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.engine.recurrence.derive.RowLine;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.recurrence.tile.LineNumbering;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Finds a row's line among those of a tile, and a place's bit in that line. Both are forms of the
 * row and of how many steps it is along its line, which is one more variable.
 *
 * @param lead the heap by which steps are counted, each {@code stride} tokens
 * @param number of the line, but for a constant that each tile has
 * @param shift what is added to a place to give its bit
 * @param count of the lines of a tile
 * @param bits of a line
 */
public record LineIndex(
    int lead, long stride, Linear number, Linear shift, double count, double bits) {
  static LineIndex of(RowLine line, Rows table, long[] sides) {
    // In the order of the sweep, so that neighbouring rows have neighbouring lines.
    int[] heaps = ArrayUtils.removeElements(table.axes(), line.pinned());
    long[] shortStep = IntStream.of(heaps).mapToLong(heap -> line.step()[heap]).toArray();
    long[] shape = IntStream.of(heaps).mapToLong(heap -> sides[heap]).toArray();
    int first =
        IntStream.range(0, heaps.length).filter(i -> shortStep[i] > 0).findFirst().orElseThrow();
    // Steps are counted from 0, and not from the tile's corner.
    shape[first] += shortStep[first] - 1;
    LineNumbering lines = LineNumbering.along(first, shortStep, shape);
    Linear number =
        lines.number().substitute(IntStream.of(heaps).mapToObj(Linear::variable).toList());
    long[] step = line.step();
    int lead = heaps[first];
    Linear steps = Linear.variable(step[lead] == 1 ? lead : step.length);
    long most = table.box().high()[lead] / step[lead];
    return new LineIndex(
        lead,
        step[lead],
        number.combine(1, steps, -lines.perStep()),
        steps.times(-1).plus(most).times(line.lift()),
        lines.count(),
        table.box().high()[table.place()] + 1 + (double) most * line.lift());
  }

  /** Whether its forms are linear along a heap. */
  public boolean isEvenAlong(int heap) {
    return stride == 1 || lead != heap;
  }

  /** The value of one of its forms in a row. */
  public long at(Linear form, long[] row) {
    long sum =
        form.constant() + (stride == 1 ? 0 : form.coefficient(row.length) * (row[lead] / stride));
    for (int heap = 0; heap < row.length; heap++) {
      sum += form.coefficient(heap) * row[heap];
    }
    return sum;
  }

  /** The constant of the tile that has this least corner. */
  long baseOf(long[] corner) {
    long[] rounded = corner.clone();
    rounded[lead] -= corner[lead] % stride;
    return -at(number.withoutConstant(), rounded);
  }
}
