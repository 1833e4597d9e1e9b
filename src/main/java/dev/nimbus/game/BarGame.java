package dev.nimbus.game;

/**
 * A game in which moves shorten the rows of a bar, as in Chomp. A position is the lengths of the
 * rows, longest first. The empty bar is no position.
 */
public interface BarGame extends Game {
  int rows();

  int columns();
}
