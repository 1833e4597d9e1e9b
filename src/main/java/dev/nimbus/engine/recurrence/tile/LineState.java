package dev.nimbus.engine.recurrence.tile;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** What a line carries from one position to the next, and so from tile to tile. */
public interface LineState {
  void write(LongArrayList message);

  /** Takes over, while it is new, what another wrote. */
  void read(LongBuffer message);
}
