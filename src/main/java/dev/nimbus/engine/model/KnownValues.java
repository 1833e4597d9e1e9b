package dev.nimbus.engine.model;

import dev.nimbus.core.Values;
import dev.nimbus.core.space.Space;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;

/** The values of a part of a problem's space, which need not be computed again. */
public interface KnownValues extends Serializable {

  Space space();

  /** Looks up positions of that space, which are given end to end. */
  Values find(LongArrayList positions);
}
