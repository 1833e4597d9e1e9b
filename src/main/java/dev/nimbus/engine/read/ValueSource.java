package dev.nimbus.engine.read;

import dev.nimbus.core.Values;
import java.util.List;

/** Knows the values of a game's positions. */
public interface ValueSource {
  /** A row for each. Where only outcomes are known, a win has the value 1. */
  Values of(List<long[]> positions);
}
