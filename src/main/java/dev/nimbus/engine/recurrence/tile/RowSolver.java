package dev.nimbus.engine.recurrence.tile;

import dev.nimbus.engine.recurrence.derive.Recurrence;
import dev.nimbus.engine.recurrence.derive.Sweep;

/** Solves the rows of one tile, in order. The kernel is one, and the check another. */
public interface RowSolver {
  /** Makes one for a tile. */
  interface Factory {
    RowSolver of(Sweep sweep, Pass pass, Pages pages, Lines lines);
  }

  /** For a line of this recurrence that has met nothing. */
  LineState newLine(Recurrence recurrence);

  /** Solves so many positions along the row from a point, into a page from an offset on. */
  void solve(long[] point, int count, int[] page, int offset);

  /** Takes the lines past positions whose values are known already. */
  void pass(long[] point, int count);
}
