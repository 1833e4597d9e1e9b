package dev.nimbus.game;

/** A game on a fixed number of heaps, in which no move enlarges a heap. */
public interface HeapGame extends Game {
  int MOST_HEAPS = 64;

  int heaps();

  default long smallestHeap() {
    return 0;
  }

  /** Whether reordering the heaps always gives an equivalent position. */
  default boolean symmetric() {
    return heaps() == 1;
  }
}
