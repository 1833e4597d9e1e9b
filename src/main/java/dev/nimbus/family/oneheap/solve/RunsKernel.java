package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;

/**
 * Grundy values of a subtraction game, in constant work for each run of amounts. It counts the
 * options of each value: from one heap to the next, a run gains one option and loses one.
 */
final class RunsKernel implements BatchedSequencer.Source {
  private final long[] runs;
  private final boolean misere;
  private final RecentValues history;
  private final RecentValues counts;

  /** Heaps before this are too far back to matter. */
  private final long start;

  private long heap;
  private long greatest = -1;

  /** Every smaller value is that of an option. */
  private long mex;

  RunsKernel(SequenceSpec spec, ValueSequence sequence) {
    runs = spec.runs();
    misere = spec.misere();
    long span = spec.lookBack();
    history = RecentValues.of(sequence, span);
    counts = new RecentValues(2 * span + 4);
    start = Math.max(0, sequence.size() - span);
    for (heap = start; heap < sequence.size(); heap++) {
      slide();
      note(history.get(heap));
    }
    mex = heap > runs[0] ? history.get(heap - 1) : 0;
  }

  @Override
  public void fill(long[] values, int count) {
    for (int i = 0; i < count; i++, heap++) {
      slide();
      while (counts.get(mex) > 0) {
        mex++;
      }
      values[i] = misere && heap < runs[0] ? 1 : mex;
      history.set(heap, values[i]);
      note(values[i]);
    }
  }

  private void slide() {
    for (int run = 0; run < runs.length && heap - runs[run] >= start; run += 2) {
      counts.add(history.get(heap - runs[run]), 1);
    }
    for (int run = 1; run < runs.length && heap - runs[run] > start; run += 2) {
      long value = history.get(heap - runs[run] - 1);
      mex = counts.add(value, -1) == 0 ? Math.min(mex, value) : mex;
    }
  }

  /** Makes room for the next new value. */
  private void note(long value) {
    if (value > greatest) {
      greatest = value;
      counts.set(value + 1, 0);
    }
  }
}
