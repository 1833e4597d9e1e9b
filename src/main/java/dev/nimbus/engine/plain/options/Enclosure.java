package dev.nimbus.engine.plain.options;

import dev.nimbus.core.Memory;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.PackedBox;
import dev.nimbus.engine.model.Problem;
import java.util.Optional;

/**
 * A numbered space around the positions that play reaches, whose values this process can hold.
 *
 * @param problem has that space
 */
public record Enclosure(Problem problem, PackedBox box, long size) {
  /** Beyond this, even its bits take too long to clear. */
  private static final double LARGEST = 1L << 33;

  /** A job of more positions may well repay the tasks of a cluster. */
  private static final double LARGEST_ON_A_DRIVER = 1 << 25;

  /** A table with fewer positions than one in so many of its enclosure's is not worth arrays. */
  public static final int SPARSEST = 1 << 14;

  /** For the key of each position, and its copies while lists grow and are sorted. */
  private static final int BYTES_A_POSITION = 24;

  public static Optional<Enclosure> of(Problem reachable, boolean isLocal) {
    Problem problem = reachable.enclosing().orElse(null);
    // A check holds two tables, and a mark for each position.
    if (problem == null
        || problem.space().count().doubleValue() > (isLocal ? LARGEST : LARGEST_ON_A_DRIVER)
        || !WholeTable.fitsHere(problem, 2 * Short.BYTES + 1)) {
      return Optional.empty();
    }
    long size = problem.space().numbering().orElseThrow().size();
    return PackedBox.of(problem.space().box()).map(box -> new Enclosure(problem, box, size));
  }

  /** How many positions may be reached. */
  public static long mostPositions() {
    return Math.min(1 << 30, Memory.REACHABLE_KEYS.bytes() / BYTES_A_POSITION);
  }

  /** For one thread. */
  public Numbering numbering() {
    return problem.space().numbering().orElseThrow();
  }
}
