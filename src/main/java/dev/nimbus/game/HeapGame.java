package dev.nimbus.game;

import java.util.List;

/** A game on a fixed number of heaps. A heap may be any count, such as a limit on the next move. */
public interface HeapGame extends Game {
  /** The most heaps that a game may have. */
  int MOST_HEAPS = 64;

  int heaps();

  default long smallestHeap() {
    return 0;
  }

  /** Whether a move may enlarge this heap. Work is divided along the heaps that never grow. */
  default boolean mayGrow(int heap) {
    return false;
  }

  /**
   * Whether reordering the heaps always gives an equivalent position. Before a sorted table relies
   * on it, it is checked in every order of every position; a {@link MultisetGame} needs no check.
   */
  default boolean symmetric() {
    return heaps() == 1;
  }

  /** The sum of the heaps that never grow. */
  @Override
  default long rank(long[] position) {
    long sum = 0;
    for (int heap = 0; heap < position.length; heap++) {
      sum += mayGrow(heap) ? 0 : position[heap];
    }
    return sum;
  }

  /** By default, the options that {@link #moves} stands for. */
  @Override
  default void options(long[] position, Options out) {
    for (Move move : moves()) {
      move.options(position, smallestHeap(), out);
    }
  }

  /**
   * The rules as patterns that hold at every position. A game that gives these in place of {@link
   * #options} gets a much faster kernel. If it gives both, {@link #options} is the rule.
   */
  default List<Move> moves() {
    return List.of();
  }
}
