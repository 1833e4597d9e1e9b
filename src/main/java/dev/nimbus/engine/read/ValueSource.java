package dev.nimbus.engine.read;

import java.util.List;

/** Knows the values of a game's positions. */
public interface ValueSource {
  /** As a {@link SolvedPosition} gives them. */
  record Value(long value, long remoteness) {}

  List<Value> of(List<long[]> positions);
}
