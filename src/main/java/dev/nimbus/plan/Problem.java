package dev.nimbus.plan;

import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.space.HeapSpace;
import dev.nimbus.space.Space;
import java.io.Serializable;

/** What a table is to hold. */
public record Problem(Game game, Space space, boolean misere, boolean remoteness, boolean pOnly)
    implements Serializable {
  public Problem {
    if (remoteness && pOnly) {
      throw Failure.refused(
          "--remoteness is a column of the values, which --p-only leaves out; drop one of them");
    }
  }

  /** Misere values do not add by XOR, so they never go by the plain name. */
  public String grundyColumn() {
    return misere ? "misere_grundy" : "grundy";
  }

  public boolean sorted() {
    return space instanceof HeapSpace heaps && heaps.sorted();
  }
}
