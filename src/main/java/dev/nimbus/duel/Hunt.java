package dev.nimbus.duel;

/**
 * A mouse against cats that only advance, on the dark squares of a board. A position is the mouse's
 * square, the cats' in ascending order, and the side.
 */
public interface Hunt extends Duel {
  /** The squares along an edge. There is a cat for every two. */
  int side();
}
