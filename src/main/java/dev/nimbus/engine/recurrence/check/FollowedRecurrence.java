package dev.nimbus.engine.recurrence.check;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.recurrence.derive.Recurrence;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.LineNumbering;
import dev.nimbus.engine.recurrence.tile.LineState;
import dev.nimbus.engine.recurrence.tile.Lines;
import dev.nimbus.engine.recurrence.tile.Pages;
import dev.nimbus.engine.recurrence.tile.RowSolver;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One recurrence, as the check follows it along the rows of a tile. */
final class FollowedRecurrence {
  final Recurrence recurrence;
  final ListedOptions[] entering;
  final ListedOptions[] leaving;
  final int[] gathered;

  private final LineNumbering numbering;
  private final @Nullable LineState[] lines;
  private final long[] corner;
  private final long[] scratch;
  private final int rowAxis;

  /** A point's place in the sweep's box. */
  private final Linear place;

  private final long placesAStep;

  /** Where its lines come from a position, and so are not new. */
  private final Polyhedron continued;

  private RowRange isOn = new RowRange(0, -1);
  private RowRange isContinued = isOn;
  private long placeOfRow;

  FollowedRecurrence(Sweep sweep, int index, Pages pages, Lines all) {
    recurrence = sweep.recurrences().get(index);
    rowAxis = sweep.order().rowAxis();
    entering = ListedOptions.of(recurrence.entering(), rowAxis, pages);
    leaving = ListedOptions.of(recurrence.leaving(), rowAxis, pages);
    gathered = new IntArrayList(recurrence.gathered()).toIntArray();
    numbering = all.numbering(index);
    lines = all.of(index);
    corner = all.corner();
    scratch = new long[sweep.axes()];
    long[] places = new long[sweep.axes()];
    long size = 1;
    for (int depth = places.length - 1; depth >= 0; depth--) {
      places[sweep.order().axes()[depth]] = size;
      size *= sweep.order().box().side(sweep.order().axes()[depth]);
    }
    place = new Linear(places, 0);
    placesAStep = place.along(recurrence.step());
    List<Linear> stepBack =
        IntStream.range(0, places.length)
            .mapToObj(axis -> Linear.variable(axis).plus(-recurrence.step()[axis]))
            .toList();
    continued = recurrence.guard().and(sweep.hull()).substitute(stepBack);
  }

  void startRow(long[] point) {
    isOn = RowRange.of(recurrence.guard(), point, rowAxis);
    isContinued = RowRange.of(continued, point, rowAxis);
    placeOfRow = place.at(point) - point[rowAxis];
    ListedOptions.startRow(entering, point);
    ListedOptions.startRow(leaving, point);
  }

  /** The line through a point of the row, or null outside the guard. */
  @Nullable CheckedLine through(long[] point, RowSolver maker) {
    if (!isOn.has(point[rowAxis])) {
      return null;
    }
    int number = numbering.of(point, corner, scratch);
    CheckedLine line = (CheckedLine) lines[number];
    if (line == null) {
      line = (CheckedLine) maker.newLine(recurrence);
      lines[number] = line;
    }
    long here = placeOfRow + point[rowAxis];
    line.pass(isContinued.has(point[rowAxis]) ? here - placesAStep : CheckedLine.NOWHERE, here);
    return line;
  }
}
