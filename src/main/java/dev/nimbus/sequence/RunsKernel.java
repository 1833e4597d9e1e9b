package dev.nimbus.sequence;

import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Series;

/**
 * Grundy values of a subtraction game, in constant work for each run of amounts. It counts the
 * options of each value: from one heap to the next, a run gains one option and loses one.
 */
final class RunsKernel implements Batches.Source {
  private final long[] runs;
  private final boolean misere;
  private final Ring history;
  private final Ring counts;

  /** Heaps before this are too far back to matter. */
  private final long start;

  private long heap;
  private long greatest = -1;

  /** Every smaller value is that of an option. */
  private long mex;

  RunsKernel(Series series, Tape tape) {
    runs = series.runs();
    misere = series.misere();
    long span = series.lookBack();
    history = Ring.of(tape, span);
    counts = new Ring(2 * span + 4);
    start = Math.max(0, tape.size() - span);
    for (heap = start; heap < tape.size(); heap++) {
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
