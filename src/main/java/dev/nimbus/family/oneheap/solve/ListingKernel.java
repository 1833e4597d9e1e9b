package dev.nimbus.family.oneheap.solve;

import dev.nimbus.core.Measure;
import dev.nimbus.core.MexRule;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.game.Options;

/**
 * Solves any one-heap game by the definition: a value is the mex of those of the listed options.
 */
final class ListingKernel implements BatchedSequencer.Source, Options {
  private final SequenceSpec spec;
  private final boolean remoteness;

  /** The parity of the remoteness of a P-position. */
  private final int losing;

  private final RecentValues history;
  private final MexRule rule;
  private final long[] position = new long[1];
  private long heap;

  ListingKernel(SequenceSpec spec, ValueSequence sequence) {
    this.spec = spec;
    remoteness = spec.measure() == Measure.REMOTENESS;
    losing = spec.misere() ? 1 : 0;
    history = RecentValues.of(sequence, spec.reach());
    heap = sequence.size();
    rule = new MexRule(spec.goal());
  }

  @Override
  public void fill(long[] values, int count) {
    for (int i = 0; i < count; i++, heap++) {
      position[0] = heap;
      spec.game().options(position, this);
      values[i] = rule.conclude().get(remoteness ? 1 : 0, 0);
      history.set(heap, values[i]);
    }
  }

  @Override
  public void addPart(long... part) {
    rule.part(stored(part[0]));
  }

  @Override
  public void add(long... option) {
    long value = stored(option[0]);
    rule.option(remoteness ? (value & 1) ^ losing : value, value);
  }

  private long stored(long smaller) {
    MoveCheck.requireSmaller(spec.game(), heap, smaller);
    return history.get(smaller);
  }
}
