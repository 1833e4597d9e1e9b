package dev.nimbus.graph;

import dev.nimbus.error.Failure;
import java.io.Serializable;

/** What a graph's table is to hold. */
public record Goal(boolean misere, boolean remoteness, boolean pOnly, boolean loopy)
    implements Serializable {
  public Goal {
    if (pOnly && (remoteness || loopy)) {
      throw Failure.refused(
          "%s of the values, which --p-only leaves out; drop one of them"
              .formatted(
                  loopy ? "--loopy keeps its draws in a column" : "--remoteness is a column"));
    }
    remoteness |= loopy;
  }
}
