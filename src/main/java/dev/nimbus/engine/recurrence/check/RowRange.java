package dev.nimbus.engine.recurrence.check;

import dev.nimbus.core.polyhedra.Polyhedron;

/** The part of a row, from some point on, that lies in a polyhedron. */
record RowRange(long first, long last) {
  boolean has(long place) {
    return first <= place && place <= last;
  }

  static RowRange of(Polyhedron guard, long[] start, int rowAxis) {
    long first = 0;
    long last = Integer.MAX_VALUE;
    for (int i = 0; i < guard.constraints().size(); i++) {
      long value = guard.constraints().get(i).at(start);
      long rise = guard.constraints().get(i).coefficient(rowAxis);
      if (rise > 0) {
        first = Math.max(first, -Math.floorDiv(value, rise));
      } else if (rise < 0) {
        last = Math.min(last, Math.floorDiv(value, -rise));
      } else if (value < 0) {
        last = -1;
      }
    }
    return new RowRange(start[rowAxis] + first, start[rowAxis] + last);
  }
}
