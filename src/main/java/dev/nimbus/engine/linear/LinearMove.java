package dev.nimbus.engine.linear;

import java.io.Serializable;
import java.util.List;

/**
 * One move of a game.
 *
 * @param line where a rule file states it, or 0
 * @param isExact whether the pieces have just its options. Otherwise they have more, and can only
 *     tell which way it leads.
 * @param loops list its options by the rules as they were written; a built-in game has none
 */
public record LinearMove(int line, List<Piece> pieces, boolean isExact, List<OptionLoop> loops)
    implements Serializable {
  public static LinearMove of(Piece piece) {
    return new LinearMove(0, List.of(piece), true, List.of());
  }
}
