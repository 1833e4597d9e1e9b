package dev.nimbus.family.partizan.trap;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the search of one region may take.
 *
 * @param nodes of diagrams, at one time
 */
public record Budget(int nodes, Duration time) implements Serializable {
  /** Their fields must fit one array. */
  public static final int MOST_NODES = 1 << 28;

  private static final int USUAL_NODES = 1 << 24;

  /** With no {@code nodes}, the {@link #usualNodes}. */
  public static Budget of(@Nullable Integer nodes, Duration time, long bytes) {
    if (time.toSeconds() < 1 || (nodes != null && (nodes < 1 || nodes > MOST_NODES))) {
      throw Failure.refused(
          "%s must be at least 1, and %s from 1 to %,d"
              .formatted(Setting.SECONDS, Setting.NODES, MOST_NODES));
    }
    return new Budget(nodes == null ? usualNodes(bytes) : nodes, time);
  }

  /** The usual number, or as many as fit in so many bytes. */
  public static int usualNodes(long bytes) {
    int fitting = (int) Math.min(USUAL_NODES, bytes / DecisionDiagrams.NODE_BYTES);
    return Integer.highestOneBit(Math.max(1 << 10, fitting));
  }

  /** Ends a search that has run out. */
  static final class Spent extends RuntimeException {
    Spent(String what) {
      super(what, null, false, false);
    }
  }

  /** Watches one search. */
  static final class Meter {
    private static final int STEPS_A_GLANCE = 1 << 16;

    final int nodes;
    private final long deadline;
    private int steps;

    /** The deadline is by {@link System#nanoTime}. */
    Meter(int nodes, long deadline) {
      this.nodes = nodes;
      this.deadline = deadline;
    }

    void check(int size) {
      if (size >= nodes) {
        throw new Spent("nodes");
      }
      if (++steps % STEPS_A_GLANCE == 0 && System.nanoTime() - deadline > 0) {
        throw new Spent("seconds");
      }
    }
  }
}
