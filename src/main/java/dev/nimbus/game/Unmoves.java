package dev.nimbus.game;

/** The moves of a game, backwards. */
@FunctionalInterface
public interface Unmoves {
  /** Lists every position that can move to this one. The array may be changed freely. */
  void parents(long[] position, Parents out);
}
