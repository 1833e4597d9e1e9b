package dev.nimbus.game;

/**
 * A game on heaps that have no order. Nimbus sorts a position before {@link #options} or {@link
 * #rank} sees it, so the game is symmetric whatever they do. Either all heaps may grow, or none.
 */
public interface MultisetGame extends HeapGame {
  @Override
  default boolean symmetric() {
    return true;
  }
}
