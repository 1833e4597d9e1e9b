package dev.nimbus.sequence;

import dev.nimbus.exchange.Tape;
import dev.nimbus.heap.SubtractionGame;
import dev.nimbus.heap.TakeAndBreakGame;
import dev.nimbus.plan.Series;

/** Lengthens a tape with the exact numbers of a series. All its state follows from that tape. */
public interface Sequencer extends AutoCloseable {
  /** Works for a short while towards a tape of this size. Some calls append nothing. */
  void advance(long size);

  /** Waits for any work in the background. */
  @Override
  default void close() {}

  /** The kernel is chosen by what the game declares. */
  static Sequencer of(Series series, Tape tape, Confirmer confirmer) {
    if (series.game() instanceof TakeAndBreakGame rules && rules.splits()) {
      return rules.mostParts() == 2
          ? new TwoWayKernel(rules, tape, confirmer)
          : new Batches(tape, new ThreeWayKernel(rules, tape));
    }
    if (series.game() instanceof SubtractionGame rules
        && series.measure() == Series.Measure.OUTCOME) {
      return new Batches(tape, new OutcomeSieve(rules, series, tape));
    }
    if (series.runs().length > 0 && series.measure() == Series.Measure.GRUNDY) {
      return new Batches(tape, new RunsKernel(series, tape));
    }
    return new Batches(tape, new ListingKernel(series, tape));
  }
}
