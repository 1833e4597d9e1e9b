package dev.nimbus.engine.model;

import dev.nimbus.core.space.Space;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;

/** The values of a part of a problem's space, which need not be computed again. */
public interface KnownValues extends Serializable {
  /** Receives what is known of the position at an index of a batch. */
  interface Found {
    void accept(int index, long value, long remoteness);
  }

  Space space();

  /** Looks up positions of that space, which are given end to end, and reports them in order. */
  void find(LongArrayList positions, Found found);
}
