package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** Runs a serial kernel in batches that take a moment each, however much a heap costs. */
final class BatchedSequencer implements Sequencer {
  private static final int LARGEST = 1 << 20;
  private static final long MOMENT_NANOS = 50_000_000;

  /** Computes heap after heap, from the end of the sequence that it was made with. */
  interface Source {
    void fill(long[] values, int count);
  }

  private final ValueSequence sequence;
  private final Source source;
  private long[] values = {};
  private int batch = 16;

  BatchedSequencer(ValueSequence sequence, Source source) {
    this.sequence = sequence;
    this.source = source;
  }

  @Override
  public void advance(long size) {
    int count = (int) Math.min(batch, size - sequence.size());
    values = LongArrays.grow(values, count, 0);
    long start = System.nanoTime();
    source.fill(values, count);
    sequence.append(values, 0, count);
    long nanos = System.nanoTime() - start;
    if (nanos < MOMENT_NANOS) {
      batch = Math.max(batch, Math.min(2 * count, LARGEST));
    } else if (nanos > 4 * MOMENT_NANOS) {
      batch = (batch + 1) / 2;
    }
  }
}
