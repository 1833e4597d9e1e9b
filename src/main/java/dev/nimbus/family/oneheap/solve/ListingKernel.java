package dev.nimbus.family.oneheap.solve;

import dev.nimbus.core.Failure;
import dev.nimbus.core.MexRule;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.SequenceSpec;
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
  private long parts;

  ListingKernel(SequenceSpec spec, ValueSequence sequence) {
    this.spec = spec;
    remoteness = spec.measure() == SequenceSpec.Measure.REMOTENESS;
    losing = spec.misere() ? 1 : 0;
    history = RecentValues.of(sequence, spec.reach());
    heap = sequence.size();
    rule = new MexRule(spec.misere());
  }

  @Override
  public void fill(long[] values, int count) {
    for (int i = 0; i < count; i++, heap++) {
      position[0] = heap;
      spec.game().options(position, this);
      long value = rule.conclude();
      values[i] =
          switch (spec.measure()) {
            case GRUNDY -> value;
            case OUTCOME -> Math.min(value, 1);
            case REMOTENESS -> rule.remoteness();
          };
      history.set(heap, values[i]);
    }
  }

  @Override
  public void addPart(long... part) {
    if (part[0] < 0 || part[0] >= heap) {
      throw Failure.brokenRules(
          spec.game().spec(),
          "the move from %d to %d %s"
              .formatted(heap, part[0], part[0] < 0 ? "leaves the bounds" : "does not descend"));
    }
    parts ^= history.get(part[0]);
  }

  @Override
  public void add(long... option) {
    addPart(option);
    rule.option(remoteness ? (parts & 1) ^ losing : parts, parts);
    parts = 0;
  }
}
