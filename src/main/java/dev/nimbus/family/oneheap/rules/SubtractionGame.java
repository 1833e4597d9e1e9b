package dev.nimbus.family.oneheap.rules;

import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;

/** One heap, from which a move takes one of a fixed set of amounts. */
public interface SubtractionGame extends HeapGame {
  /** Larger than any heap, and safe to add to one. */
  long BEYOND = 1L << 62;

  /** The amounts in ascending order, counted from 0; {@link #BEYOND} after the last. */
  long amount(long index);

  /**
   * The same amounts as {@code first, last, first, last, ...} of each run of them, where the very
   * last may be {@link #BEYOND}. Empty if there are infinitely many runs.
   */
  long[] runs();

  @Override
  default int heaps() {
    return 1;
  }

  @Override
  default void options(long[] position, Options out) {
    long heap = position[0];
    for (long index = 0, amount = amount(0); amount <= heap; amount = amount(++index)) {
      position[0] = heap - amount;
      out.add(position);
    }
    position[0] = heap;
  }
}
