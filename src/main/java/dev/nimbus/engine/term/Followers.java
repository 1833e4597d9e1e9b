package dev.nimbus.engine.term;

import dev.nimbus.engine.read.SolvedPosition;
import java.util.Optional;

/** Solves a position by working out all that can follow it. */
public interface Followers {
  /** Nothing, unless the position has few followers. */
  Optional<SolvedPosition> glance(String position);

  /** The same for as many followers as take a second. */
  Optional<SolvedPosition> look(String position);

  /** The same for as many as take a few seconds. */
  Optional<SolvedPosition> longLook(String position);
}
