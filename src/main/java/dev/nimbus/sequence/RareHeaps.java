package dev.nimbus.sequence;

import dev.nimbus.exchange.Tape;
import dev.nimbus.mex.Census;
import dev.nimbus.mex.Sparsity;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Follows a tape, and lists its rare heaps under the best mask so far. */
final class RareHeaps {
  private final Tape tape;
  private final int[] amounts;
  private final Census census = new Census();
  private final LongArrayList heaps = new LongArrayList();
  private final IntArrayList values = new IntArrayList();
  private Sparsity sparsity = Sparsity.NONE;
  private long listed = 1;
  private long nextChoice = 256;

  RareHeaps(Tape tape, int[] amounts) {
    this.tape = tape;
    this.amounts = amounts;
    update();
  }

  /** Takes in what the tape has gained. */
  void update() {
    tape.scan(census.size(), tape.size(), census::add);
    if (tape.size() >= nextChoice) {
      nextChoice = tape.size() + tape.size() / 4;
      Sparsity best = census.sparsest(amounts);
      // Listing again is a pass over the whole tape, so a new mask must be clearly better.
      if (!best.isSparse() || census.rare(best) < 0.9 * census.rare(sparsity)) {
        sparsity = best;
        heaps.clear();
        values.clear();
        listed = 1;
      }
    }
    if (sparsity.isSparse()) {
      tape.scan(listed, tape.size(), this::list);
      listed = tape.size();
    }
  }

  private void list(long first, long[] read, int count) {
    for (int i = 0; i < count; i++) {
      note(first + i, (int) read[i]);
    }
  }

  /** Takes in a heap ahead of the tape. */
  void note(long heap, int value) {
    if (sparsity.isRare(value, heap) && sparsity.isSparse() && heap > last()) {
      heaps.add(heap);
      values.add(value);
    }
  }

  Sparsity sparsity() {
    return sparsity;
  }

  /** Ascending, and empty if there is no sparse space. */
  LongArrayList heaps() {
    return heaps;
  }

  int value(int index) {
    return values.getInt(index);
  }

  long last() {
    return heaps.isEmpty() ? 0 : heaps.topLong();
  }

  /** A power of two above every value of the tape. */
  int limit() {
    return Math.max(8, 2 * Integer.highestOneBit((int) census.greatest()));
  }
}
