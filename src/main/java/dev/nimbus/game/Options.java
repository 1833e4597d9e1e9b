package dev.nimbus.game;

/** Receives the options of a position. Nimbus implements it; games only call it. */
@FunctionalInterface
public interface Options {
  /** Takes one option. The array is lent for this call only, and must not be changed. */
  void add(long... option);

  /**
   * Takes a part that the next option has besides: that option is the sum of its parts and of what
   * {@link #add} is given. Only a game that {@link Game#splits} may call this.
   */
  default void addPart(long... part) {
    throw new IllegalStateException("a move splits, but its game does not say that it may");
  }
}
