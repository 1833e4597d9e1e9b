package dev.nimbus.engine.recurrence.derive;

import dev.nimbus.core.polyhedra.Polyhedron;
import java.io.Serializable;
import java.util.List;

/**
 * The values of some of a position's options, as a set that is handed on along a line. The set at p
 * is that at p - step, less the options that leave, with those that enter, and with the sets that
 * it gathers. For taking any number from the first of two heaps, the step is (1, 0), and the one
 * option that enters at (x, y) is (x - 1, y).
 *
 * @param guard outside it the set is empty. A line passes through it once at most.
 * @param gathered the indexes of earlier recurrences. A window gathers none.
 */
public record Recurrence(
    long[] step,
    Polyhedron guard,
    List<Listing> entering,
    List<Listing> leaving,
    List<Integer> gathered)
    implements Serializable {
  /** A window loses options, and so must count how many it has of each value. */
  public boolean isWindow() {
    return !leaving.isEmpty();
  }
}
