package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A recurrence for whole rows. A line through the rows holds a bit for each place, which says
 * whether one of the recurrence's options from there is a P-position.
 *
 * @param step from one row of a line to the next. The bits move along the row by its lift.
 * @param rows outside these the set is empty
 * @param places within a row, it is empty outside this loop
 * @param gathered the indexes of earlier ones, whose sets it takes in
 * @param pinned heaps whose sizes follow from the others' in those rows, and so tell no lines apart
 * @param onward loops over the rows from which a step leads to one of those
 */
public record RowLine(
    long[] step,
    long lift,
    Polyhedron rows,
    LoopNest.Loop places,
    List<Mark> marks,
    List<Integer> gathered,
    int[] pinned,
    LoopNest onward)
    implements Serializable {
  static RowLine of(Recurrence recurrence, Rows table) {
    int place = table.place();
    long[] step = recurrence.step().clone();
    step[place] = 0;
    Polyhedron rows = recurrence.guard().only(each -> each.coefficient(place) == 0);
    // No member can break a constraint that does not fall along the line.
    Polyhedron ends = recurrence.guard().only(each -> each.along(recurrence.step()) < 0);
    LoopNest.Loop places =
        new LoopNest.Loop(place, bounds(ends, place, 1), bounds(ends, place, -1));
    List<Mark> marks = new ArrayList<>();
    Mark.Use entering = recurrence.isWindow() ? Mark.Use.INTO_WINDOW : Mark.Use.SET;
    recurrence.entering().forEach(each -> marks.addAll(Mark.of(each.piece(), table, entering)));
    recurrence
        .leaving()
        .forEach(each -> marks.addAll(Mark.of(each.piece(), table, Mark.Use.OUT_OF_WINDOW)));
    // These can only be outside the positions, where no set is read.
    marks.removeIf(Mark::isWithinRow);
    Polyhedron used = rows.and(table.rows());
    // Lines leave a tile by a face, along which the inner loops should run.
    int[] steppedFirst =
        IntStream.of(table.axes())
            .boxed()
            .sorted(Comparator.comparing(heap -> step[heap] == 0))
            .mapToInt(heap -> heap)
            .toArray();
    return new RowLine(
        step,
        recurrence.step()[place],
        rows,
        places,
        marks,
        recurrence.gathered(),
        pinned(used, step),
        LoopNest.of(used.shifted(step, -1).and(table.rows()), steppedFirst, Polyhedron.ALL));
  }

  private static Linear[] bounds(Polyhedron ends, int place, int sign) {
    return ends.only(each -> Long.signum(each.coefficient(place)) == sign)
        .constraints()
        .toArray(Linear[]::new);
  }

  private static int[] pinned(Polyhedron rows, long[] step) {
    IntArrayList pinned = new IntArrayList();
    Polyhedron rest = rows;
    for (int heap = step.length - 1; heap >= 0; heap--) {
      for (Linear constraint : rest.constraints()) {
        if (Math.abs(constraint.coefficient(heap)) == 1
            && constraint.along(step) == 0
            && rest.implies(constraint.times(-1))) {
          pinned.add(heap);
          rest = rest.and(constraint.times(-1)).without(heap);
          break;
        }
      }
    }
    return pinned.toIntArray();
  }

  public boolean isWindow() {
    return marks.stream().anyMatch(Mark::leaves);
  }

  /** Whether the set may be empty at some places of a row, whatever its bits. */
  public boolean isClipped() {
    return places.lower().length + places.upper().length > 0;
  }

  /** Whether a mark is for the line's very next row, so that it can be made at once. */
  public boolean isDirect(Mark mark) {
    return Arrays.equals(mark.offset(), step);
  }
}
