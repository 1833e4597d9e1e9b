package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;

/** Lengthens a sequence with exact values. All its state follows from that sequence. */
public interface Sequencer extends AutoCloseable {
  /** Works for a short while towards a sequence of this size. Some calls append nothing. */
  void advance(long size);

  /** Waits for any work in the background. */
  @Override
  default void close() {}

  /** The kernel is chosen by what the game declares. */
  static Sequencer of(SequenceSpec spec, ValueSequence sequence, Confirmer confirmer) {
    if (spec.game() instanceof TakeAndBreakGame rules && rules.splits()) {
      return rules.mostParts() == 2
          ? new TwoWayKernel(rules, sequence, confirmer)
          : new BatchedSequencer(sequence, new ThreeWayKernel(rules, sequence));
    }
    if (spec.game() instanceof SubtractionGame rules
        && spec.measure() == SequenceSpec.Measure.OUTCOME) {
      return new BatchedSequencer(sequence, new OutcomeSieve(rules, spec, sequence));
    }
    if (spec.runs().length > 0 && spec.measure() == SequenceSpec.Measure.GRUNDY) {
      return new BatchedSequencer(sequence, new RunsKernel(spec, sequence));
    }
    return new BatchedSequencer(sequence, new ListingKernel(spec, sequence));
  }
}
