package dev.nimbus.family.oneheap;

import dev.nimbus.core.Progress;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.period.PeriodSearch;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.solve.GuessedRange;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;

/** Searches whose guesses are confirmed by tasks, and whose progress is shown. */
public record Searches(Tasks tasks, Progress progress) {
  /**
   * {@code listener} runs whenever the sequence may have grown.
   *
   * @param size the most heaps that will be wanted, or 0 if that is not known
   */
  public PeriodSearch of(SequenceSpec spec, ValueSequence sequence, long size, Runnable listener) {
    progress.start("heaps", size, sequence.size(), 0);
    AtomicLong shown = new AtomicLong(sequence.size());
    return new PeriodSearch(
        spec,
        sequence,
        this::confirm,
        () -> {
          progress.advance(sequence.size() - shown.getAndSet(sequence.size()));
          listener.run();
        });
  }

  private long confirm(GuessedRange range) {
    return Collections.min(tasks.run(Tasks.upTo(range.blocks()), range::firstDoubt));
  }
}
