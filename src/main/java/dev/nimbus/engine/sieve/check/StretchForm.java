package dev.nimbus.engine.sieve.check;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.engine.recurrence.derive.Rows;
import java.util.stream.Stream;

/** A linear form along a stretch of rows, at a row's number in the stretch and at a place. */
final class StretchForm {
  private final Linear form;
  private final long perRow;
  private final long perPlace;
  private final long divisor;
  private long base;

  /** {@code bounded} is the variable that it bounds, or -1. */
  StretchForm(Linear form, Rows table, int bounded) {
    this.form = bounded < 0 ? form : form.without(bounded);
    divisor = bounded < 0 ? 1 : Math.abs(form.coefficient(bounded));
    perRow = this.form.coefficient(table.fastest());
    perPlace = this.form.coefficient(table.place());
  }

  static StretchForm[] of(Stream<Linear> forms, Rows table, int bounded) {
    return forms.map(form -> new StretchForm(form, table, bounded)).toArray(StretchForm[]::new);
  }

  /** The first row of a stretch, whose place is 0. */
  static void begin(StretchForm[] forms, long[] row) {
    for (StretchForm each : forms) {
      each.base = each.form.at(row);
    }
  }

  long at(int row, long place) {
    long value = base + perRow * row + perPlace * place;
    return divisor == 1 ? value : Math.floorDiv(value, divisor);
  }

  /** As a constraint, it holds in so many rows from this place on. */
  long holdsFrom(int rows) {
    return perPlace > 0 ? -Math.floorDiv(leastBase(rows), perPlace) : 0;
  }

  /** And up to this one. */
  long holdsTo(int rows) {
    return perPlace < 0 ? Math.floorDiv(leastBase(rows), -perPlace) : Long.MAX_VALUE;
  }

  private long leastBase(int rows) {
    return base + Math.min(0, perRow * (rows - 1));
  }

  boolean risesByOne() {
    return perRow == divisor;
  }

  /** The least of some bounds, or of constraints, which is {@code none} or less. */
  static long least(StretchForm[] forms, int row, long place, long none) {
    // One form is usual, and a loop would cost more than it does.
    if (forms.length < 2) {
      return forms.length == 0 ? none : Math.min(none, forms[0].at(row, place));
    }
    long least = none;
    for (StretchForm each : forms) {
      least = Math.min(least, each.at(row, place));
    }
    return least;
  }

  /** For how many rows, at most so many, none of these constraints on rows changes its truth. */
  static int steady(StretchForm[] constraints, int most) {
    long rows = most;
    for (StretchForm each : constraints) {
      if (each.base >= 0 && each.perRow < 0) {
        rows = Math.min(rows, each.base / -each.perRow + 1);
      } else if (each.base < 0 && each.perRow > 0) {
        rows = Math.min(rows, -Math.floorDiv(each.base, each.perRow));
      }
    }
    return (int) rows;
  }
}
