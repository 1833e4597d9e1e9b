package dev.nimbus.family.oneheap.period;

import dev.nimbus.family.oneheap.ValueSequence;
import dev.nimbus.family.oneheap.period.PeriodVerdict.Counterexample;
import java.util.Optional;

/** Looks for the least counterexample to a claim, as values come in. */
public final class Refutation {
  private static final int PIECE = 1 << 12;

  private final Periodicity claim;
  private final ValueSequence sequence;
  private final long[] values = new long[PIECE];
  private final long[] later = new long[PIECE];

  /** The claim holds below this heap. */
  private long heap;

  public Refutation(Periodicity claim, ValueSequence sequence) {
    this.claim = claim;
    this.sequence = sequence;
    heap = claim.preperiod();
  }

  /** Among the first {@code size} values. */
  public Optional<Counterexample> within(long size) {
    while (heap + claim.period() < size) {
      int count = (int) Math.min(PIECE, size - claim.period() - heap);
      sequence.read(heap, values, count);
      sequence.read(heap + claim.period(), later, count);
      for (int i = 0; i < count; i++, heap++) {
        if (later[i] != values[i] + claim.saltus()) {
          return Optional.of(new Counterexample(heap, values[i], later[i]));
        }
      }
    }
    return Optional.empty();
  }

  /** Among all values, given a proved repeat: after one period of it, nothing new can happen. */
  Optional<Counterexample> given(Periodicity truth) {
    long end = Math.max(claim.preperiod(), truth.preperiod()) + truth.period();
    for (; heap < end; heap++) {
      long value = truth.valueAt(heap, sequence);
      long next = truth.valueAt(heap + claim.period(), sequence);
      if (next != value + claim.saltus()) {
        return Optional.of(new Counterexample(heap, value, next));
      }
    }
    return Optional.empty();
  }
}
