package dev.nimbus.game;

import java.io.Serializable;
import java.util.List;

/**
 * The rules of an impartial game. A position is a few whole numbers: its columns in a table.
 *
 * <p>{@link #options} alone gives a correct table. A game holds no state, since threads share it.
 */
public interface Game extends Serializable {
  /** The canonical spec, such as {@code moore:4,2}. */
  String spec();

  /**
   * Lists every position that one move reaches, in any order; repeats are harmless. To avoid
   * allocating, a game may change {@code position} in place, if it puts it back before it returns.
   */
  void options(long[] position, Options out);

  /** Whether an option may be a sum of several positions. */
  default boolean splits() {
    return false;
  }

  /** A number that every move lowers, which guarantees that play ends. Solvers check it. */
  default long rank(long[] position) {
    long sum = 0;
    for (long column : position) {
      sum += column;
    }
    return sum;
  }

  /**
   * The same options as {@link #options}, declared as patterns that hold at every position, or
   * nothing if there are no such patterns. A game that declares them gets a faster kernel.
   */
  default List<Move> moves() {
    return List.of();
  }
}
