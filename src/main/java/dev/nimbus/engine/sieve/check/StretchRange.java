package dev.nimbus.engine.sieve.check;

import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.engine.recurrence.derive.Rows;
import java.util.stream.Stream;

/** The bounds of a loop along a stretch of rows. */
final class StretchRange {
  private final StretchForm[] lower;
  private final StretchForm[] upper;
  private final long largest;

  StretchRange(LoopNest.Loop places, Rows table) {
    lower = StretchForm.of(Stream.of(places.lower()), table, places.variable());
    upper = StretchForm.of(Stream.of(places.upper()), table, places.variable());
    largest = table.box().high()[table.place()];
  }

  void begin(long[] row) {
    StretchForm.begin(lower, row);
    StretchForm.begin(upper, row);
  }

  long first(int row, long place) {
    return -StretchForm.least(lower, row, place, 0);
  }

  /** No last place of some rows is greater. */
  long greatest(int row, int count) {
    long greatest = largest;
    for (StretchForm bound : upper) {
      greatest = Math.min(greatest, Math.max(bound.at(row, 0), bound.at(row + count - 1, 0)));
    }
    return greatest;
  }

  /**
   * Whether the last place of each of some rows is at most that of the first, plus its distance
   * from that.
   */
  boolean risesByOne(int row, int count) {
    for (StretchForm bound : upper) {
      if (bound.risesByOne()
          && bound.at(row, 0) == last(row, 0)
          && bound.at(row + count - 1, 0) <= largest) {
        return true;
      }
    }
    return false;
  }

  long last(int row, long place) {
    return StretchForm.least(upper, row, place, largest);
  }
}
