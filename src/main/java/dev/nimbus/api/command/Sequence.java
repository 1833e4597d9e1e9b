package dev.nimbus.api.command;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Progress;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.Searches;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.concurrent.atomic.AtomicLong;

/** Computes the values of a one-heap game, from heap 0 to {@code max}. */
public record Sequence(String game, long max, boolean misere, boolean remoteness) {
  /** An array, and its JSON, are built in memory. */
  private static final long MOST_AT_ONCE = 1 << 24;

  /** All the values. {@code measure} is {@code grundy} or {@code remoteness}. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Result(String game, long max, boolean misere, String measure, long[] values) {}

  public Result run(Session session) {
    SequenceSpec spec = spec(session);
    if (max >= MOST_AT_ONCE) {
      throw Failure.refused(
          "JSON takes at most %,d values; print the b-file, or write a table with solve"
              .formatted(MOST_AT_ONCE));
    }
    ValueSequence sequence = ValueSequence.inMemory();
    new Searches(session.cluster(), session.cluster().progress())
        .of(spec, sequence, max + 1, () -> {})
        .complete(max);
    long[] values = new long[(int) sequence.size()];
    sequence.read(0, values, values.length);
    return new Result(spec.game().spec(), max, misere, spec.label(), values);
  }

  /** Hands the values on as they come, in order. */
  public void stream(Session session, Progress progress, ValueSequence.Reader reader) {
    SequenceSpec spec = spec(session);
    ValueSequence sequence = ValueSequence.inMemory();
    AtomicLong given = new AtomicLong();
    Runnable handOn =
        () -> sequence.scan(given.getAndSet(sequence.size()), sequence.size(), reader);
    new Searches(session.cluster(), progress).of(spec, sequence, max + 1, handOn).complete(max);
  }

  private SequenceSpec spec(Session session) {
    SequenceSpec spec = SequenceSpec.of(session.catalogue().game(game), misere, remoteness);
    spec.checked(max);
    session.cluster().leaveOneCore();
    return spec;
  }
}
