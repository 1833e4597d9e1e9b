package dev.nimbus.sequence;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.game.Options;
import dev.nimbus.mex.Mex;
import dev.nimbus.plan.Series;

/** Solves any one-heap game from its list of options. */
final class ListingKernel implements Batches.Source, Options {
  private static final long NO_LOSS = Long.MAX_VALUE;

  private final Series series;
  private final boolean remoteness;

  /** The parity of the remoteness of a P-position. */
  private final int losing;

  private final Ring history;
  private final Mex mex = new Mex();
  private final long[] position = new long[1];
  private long heap;
  private long parts;
  private long nearestLoss;
  private long greatest;

  ListingKernel(Series series, Tape tape) {
    this.series = series;
    remoteness = series.measure() == Series.Measure.REMOTENESS;
    losing = series.misere() ? 1 : 0;
    history = Ring.of(tape, series.reach());
    heap = tape.size();
  }

  @Override
  public void fill(long[] values, int count) {
    for (int i = 0; i < count; i++, heap++) {
      nearestLoss = NO_LOSS;
      greatest = -1;
      position[0] = heap;
      series.game().options(position, this);
      values[i] = conclude();
      history.set(heap, values[i]);
    }
  }

  private long conclude() {
    if (remoteness) {
      return 1 + (nearestLoss == NO_LOSS ? greatest : nearestLoss);
    }
    long value = greatest < 0 && series.misere() ? 1 : mex.take();
    return series.measure() == Series.Measure.OUTCOME ? Math.min(value, 1) : value;
  }

  @Override
  public void addPart(long... part) {
    if (part[0] < 0 || part[0] >= heap) {
      throw Failure.brokenRules(
          series.game().spec(),
          "the move from %d to %d %s"
              .formatted(heap, part[0], part[0] < 0 ? "leaves the bounds" : "does not descend"));
    }
    parts ^= history.get(part[0]);
  }

  @Override
  public void add(long... option) {
    addPart(option);
    long value = parts;
    parts = 0;
    greatest = Math.max(greatest, value);
    if (!remoteness) {
      mex.add(value);
    } else if ((value & 1) == losing) {
      nearestLoss = Math.min(nearestLoss, value);
    }
  }
}
