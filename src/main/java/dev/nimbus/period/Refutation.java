package dev.nimbus.period;

import dev.nimbus.exchange.Tape;
import java.util.Optional;

/** Looks for the least counterexample to a claim, as values come in. */
public final class Refutation {
  private static final int PIECE = 1 << 12;

  private final Repeat claim;
  private final Tape tape;
  private final long[] values = new long[PIECE];
  private final long[] later = new long[PIECE];

  /** The claim holds below this heap. */
  private long heap;

  public Refutation(Repeat claim, Tape tape) {
    this.claim = claim;
    this.tape = tape;
    heap = claim.preperiod();
  }

  /** Among the first {@code size} values. */
  public Optional<Verdict.Counterexample> within(long size) {
    while (heap + claim.period() < size) {
      int count = (int) Math.min(PIECE, size - claim.period() - heap);
      tape.read(heap, values, count);
      tape.read(heap + claim.period(), later, count);
      for (int i = 0; i < count; i++, heap++) {
        if (later[i] != values[i] + claim.saltus()) {
          return Optional.of(new Verdict.Counterexample(heap, values[i], later[i]));
        }
      }
    }
    return Optional.empty();
  }

  /** Among all values, given a proved repeat: after one period of it, nothing new can happen. */
  Optional<Verdict.Counterexample> given(Repeat truth) {
    long end = Math.max(claim.preperiod(), truth.preperiod()) + truth.period();
    for (; heap < end; heap++) {
      long value = truth.valueAt(heap, tape);
      long next = truth.valueAt(heap + claim.period(), tape);
      if (next != value + claim.saltus()) {
        return Optional.of(new Verdict.Counterexample(heap, value, next));
      }
    }
    return Optional.empty();
  }
}
