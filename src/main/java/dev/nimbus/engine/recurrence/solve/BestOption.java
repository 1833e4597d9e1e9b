package dev.nimbus.engine.recurrence.solve;

import dev.nimbus.engine.recurrence.tile.LineState;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/**
 * For remoteness, a line needs only its best option: the quickest loss, or else the slowest win.
 * Each option has a preference, which is lower the better it is.
 */
public class BestOption implements LineState {
  /** For a position outside a recurrence's guard. Nothing is added to it. */
  public static final BestOption NONE = new BestOption();

  public static final int NO_OPTION = Integer.MAX_VALUE;

  int best = NO_OPTION;

  /** {@code losing} is the parity of a P-position's remoteness. */
  public static int preference(int remoteness, int losing) {
    return (remoteness & 1) == losing ? remoteness + Integer.MIN_VALUE : NO_OPTION - 1 - remoteness;
  }

  /** Of a position whose best option has this preference. */
  public static int remoteness(int best) {
    return best < 0 ? best - Integer.MIN_VALUE + 1 : NO_OPTION - best;
  }

  public final int best() {
    return best;
  }

  public final void add(int preference) {
    best = Math.min(best, preference);
  }

  public final void addAll(BestOption other) {
    add(other.best);
  }

  @Override
  public void write(LongArrayList message) {
    message.add(best);
  }

  @Override
  public void read(LongBuffer message) {
    best = (int) message.get();
  }
}
