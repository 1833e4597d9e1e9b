package dev.nimbus.verify;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.game.Options;
import dev.nimbus.plan.Series;
import java.util.function.LongUnaryOperator;

/** What the plain list of a heap's options gives it. */
final class ListedHeaps implements LongUnaryOperator, Options {
  /** A larger stored value is wrong, and can be no option's mex. */
  private static final long LARGEST = 1L << 34;

  private final Series series;
  private final Tape tape;
  private final Definition definition;
  private final long[] position = new long[1];
  private long heap;
  private long parts;

  ListedHeaps(Series series, Tape tape) {
    this.series = series;
    this.tape = tape;
    definition = new Definition(series.misere());
  }

  @Override
  public long applyAsLong(long size) {
    heap = size;
    position[0] = size;
    series.game().options(position, this);
    definition.conclude();
    return switch (series.measure()) {
      case GRUNDY -> definition.grundy();
      case OUTCOME -> Math.min(definition.grundy(), 1);
      case REMOTENESS -> definition.remoteness();
    };
  }

  @Override
  public void addPart(long... part) {
    if (part[0] < 0 || part[0] >= heap) {
      throw Failure.damaged(
          "position %d has a move to %d, which does not descend".formatted(heap, part[0]));
    }
    parts ^= tape.get(part[0]);
  }

  @Override
  public void add(long... option) {
    addPart(option);
    if (series.measure() == Series.Measure.REMOTENESS) {
      // In normal play the loser has an even number of moves left, and in misere play an odd one.
      definition.option((parts ^ (series.misere() ? 1 : 0)) & 1, parts);
    } else {
      definition.option(Math.min(parts, LARGEST), 0);
    }
    parts = 0;
  }
}
