package dev.nimbus.engine.term;

import java.time.Duration;
import java.util.List;

/** Makes terms of one game. What it learns for one position may serve the next. */
public interface Terms {
  /**
   * What the terms are for.
   *
   * @param name what stands before their positions
   * @param patience how long to compute for one of them
   */
  record Settings(String name, boolean misere, Duration patience) {}

  /** Those whose sum is a position, as a user typed it. */
  List<Term> at(String position);
}
