package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Outcomes of a subtraction game, as the sieve of Eratosthenes finds primes. A heap that nothing
 * has marked is a P-position, and marks the heaps that can move to it, a segment at a time. The
 * heaps that win cost no work.
 */
final class OutcomeSieve implements BatchedSequencer.Source {
  private final SubtractionGame game;

  /** In misere play, the heaps that win by having no move. */
  private final long terminals;

  /** Each P-position that has marks left to make, then the index of its next amount. */
  private final LongArrayList losses = new LongArrayList();

  private long[] marks = {};
  private long from;

  OutcomeSieve(SubtractionGame game, SequenceSpec spec, ValueSequence sequence) {
    this.game = game;
    terminals = spec.misere() ? game.amount(0) : 0;
    from = sequence.size();
    for (long heap = Math.max(0, from - spec.reach()); heap < from; heap++) {
      if (sequence.get(heap) == 0) {
        losses.add(heap);
        losses.add(amountsBelow(from - heap));
      }
    }
  }

  private long amountsBelow(long amount) {
    long bound = 1;
    while (game.amount(bound) < amount) {
      bound *= 2;
    }
    long count = 0;
    for (long step = bound; step > 0; step /= 2) {
      count += game.amount(count + step - 1) < amount ? step : 0;
    }
    return count;
  }

  @Override
  public void fill(long[] outcomes, int count) {
    marks = LongArrays.grow(marks, (count >>> 6) + 1, 0);
    Arrays.fill(marks, 0);
    int earlier = losses.size();
    int kept = 0;
    long[] all = losses.elements();
    for (int at = 0; at < earlier; at += 2) {
      all[kept] = all[at];
      all[kept + 1] = mark(all[at], all[at + 1], count);
      kept += game.amount(all[kept + 1]) < SubtractionGame.BEYOND ? 2 : 0;
    }
    losses.size(kept);
    for (int i = 0; i < count; i++) {
      outcomes[i] = from + i < terminals ? 1 : marks[i >>> 6] >>> i & 1;
      if (outcomes[i] == 0) {
        losses.add(from + i);
        losses.add(mark(from + i, 0, count));
      }
    }
    from += count;
  }

  /** Marks within the segment, and returns the index of the first amount that passes it. */
  private long mark(long loss, long firstIndex, int count) {
    long[] bits = marks;
    long offset = loss - from;
    long index = firstIndex;
    for (long at = offset + game.amount(index); at < count; at = offset + game.amount(++index)) {
      bits[(int) at >>> 6] |= 1L << at;
    }
    return index;
  }
}
