package dev.nimbus.engine.sieve.check;

import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.recurrence.derive.Mark;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.EarlierRows;
import dev.nimbus.engine.sieve.lines.RowMarks;
import dev.nimbus.engine.sieve.lines.SieveLines;
import org.jspecify.annotations.Nullable;

/** Makes one mark, along a stretch of rows. */
final class FollowedMark {
  private final Mark mark;

  /** Null for a mark of the row itself. */
  final @Nullable FollowedLine target;

  /** Whether it is made from an earlier row, and not from the row at hand. */
  final boolean isDelayed;

  private final RowMarks marks;
  private final int place;
  private final int fastest;
  private final boolean counts;
  private final boolean isSingle;
  private final boolean endsRow;
  private final long lift;
  private final StretchForm[] rows;
  private final StretchForm[] guard;
  private final @Nullable StretchRange range;
  private final LoopNest choices;

  /** The P-position in the stretch's first row, and then the variables of the loops. */
  private final long[] point;

  private long firstRow;
  private boolean isOn;

  /** The places between these meet the guard in all the stretch. */
  private long sureFrom;

  private long sureTo;

  FollowedMark(Mark mark, @Nullable FollowedLine target, SieveLines held) {
    Rows table = held.layout().table();
    this.mark = mark;
    this.target = target;
    isDelayed = target == null ? !mark.isWithinRow() : !target.line.isDirect(mark);
    marks = held.marks();
    distance = (int) held.layout().earlierNumber().along(mark.offset());
    place = table.place();
    fastest = table.fastest();
    counts = target != null && target.line.isWindow();
    lift = target == null || isDelayed ? 0 : target.line.lift();
    choices = mark.choices();
    endsRow = target == null && mark.endsRow();
    isSingle = mark.range().isSingle();
    Polyhedron ofRows = choices.guard().only(each -> each.coefficient(place) == 0);
    rows =
        StretchForm.of(
            (isDelayed ? ofRows.and(mark.sources()) : ofRows).constraints().stream(), table, -1);
    guard =
        StretchForm.of(
            choices.guard().constraints().stream().filter(each -> each.coefficient(place) != 0),
            table,
            -1);
    range = choices.loops().isEmpty() ? new StretchRange(mark.range(), table) : null;
    point = new long[mark.range().variable() + 1];
  }

  /** How many {@link EarlierRows} back it is made from. */
  final int distance;

  /** Begins a stretch, and returns how long it may be. */
  int begin(long[] row, int most) {
    for (int heap = 0; heap < row.length; heap++) {
      point[heap] = row[heap] - (isDelayed ? mark.offset()[heap] : 0);
    }
    firstRow = point[fastest];
    StretchForm.begin(rows, point);
    isOn = StretchForm.least(rows, 0, 0, 0) == 0;
    if (isOn && range != null) {
      StretchForm.begin(guard, point);
      range.begin(point);
      sureFrom = 0;
      sureTo = Long.MAX_VALUE;
      for (StretchForm constraint : guard) {
        sureFrom = Math.max(sureFrom, constraint.holdsFrom(most));
        sureTo = Math.min(sureTo, constraint.holdsTo(most));
      }
    }
    return StretchForm.steady(rows, most);
  }

  /** Whether it may mark anything in this stretch. */
  boolean isOn() {
    return isOn;
  }

  /**
   * Marks the parents of a P-position. It takes and returns the last place of the row that may
   * lose.
   */
  long make(int row, long loss, long end) {
    if (range == null) {
      return makeForEachChoice(row, loss, end);
    }
    if ((loss < sureFrom || loss > sureTo) && StretchForm.least(guard, row, loss, 0) < 0) {
      return end;
    }
    long first = range.first(row, loss);
    if (endsRow) {
      return Math.min(end, first - 1);
    }
    return add(first, isSingle ? first : range.last(row, loss), end);
  }

  private long makeForEachChoice(int row, long loss, long end) {
    point[fastest] = firstRow + row;
    point[place] = loss;
    long[] left = {end};
    choices.walk(
        point,
        chosen -> {
          left[0] = add(mark.range().first(chosen), mark.range().last(chosen), left[0]);
          return true;
        });
    return left[0];
  }

  private long add(long first, long last, long end) {
    if (target == null) {
      return marks.add(first, last, end);
    }
    long shift = target.shift - lift;
    if (counts) {
      target.set.count(target.number, first + shift, last + shift, mark.leaves());
    } else if (first == last) {
      target.set.add(target.number, first + shift);
    } else {
      target.set.addRange(target.number, first + shift, last + shift);
    }
    return end;
  }
}
