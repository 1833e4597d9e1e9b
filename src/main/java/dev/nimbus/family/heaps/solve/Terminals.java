package dev.nimbus.family.heaps.solve;

import dev.nimbus.game.Move;

/** Finds the positions with no move, which misere play treats differently. */
final class Terminals {
  private Terminals() {}

  /** How many positions from {@code origin} on, along the last axis, are terminal. */
  static long atStartOfRow(Move[] moves, long[] origin) {
    int last = origin.length - 1;
    long start = origin[last];
    long count = Long.MAX_VALUE;
    // A move that fits stays possible along the row, so terminal positions come first.
    origin[last] = Long.MAX_VALUE;
    for (int i = 0; i < moves.length && count > 0; i++) {
      if (moves[i].fits(origin)) {
        count = Math.min(count, moves[i].amounts()[last] - start);
      }
    }
    origin[last] = start;
    return Math.max(count, 0);
  }
}
