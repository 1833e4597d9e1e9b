package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.plain.check.Definition;
import dev.nimbus.family.oneheap.SequenceSpec;
import dev.nimbus.game.Options;
import java.util.function.LongUnaryOperator;

/** What the plain list of a heap's options gives it. */
final class ListedHeaps implements LongUnaryOperator, Options {
  /** A larger stored value is wrong, and can be no option's mex. */
  private static final long LARGEST = 1L << 34;

  private final SequenceSpec spec;
  private final LongUnaryOperator values;
  private final Definition definition;
  private final long[] position = new long[1];
  private long heap;
  private long parts;

  ListedHeaps(SequenceSpec spec, LongUnaryOperator values) {
    this.spec = spec;
    this.values = values;
    definition = new Definition(spec.misere());
  }

  @Override
  public long applyAsLong(long size) {
    heap = size;
    position[0] = size;
    spec.game().options(position, this);
    definition.conclude();
    return switch (spec.measure()) {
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
    parts ^= values.applyAsLong(part[0]);
  }

  @Override
  public void add(long... option) {
    addPart(option);
    if (spec.measure() == SequenceSpec.Measure.REMOTENESS) {
      // In normal play the loser has an even number of moves left, and in misere play an odd one.
      definition.option((parts ^ (spec.misere() ? 1 : 0)) & 1, parts);
    } else {
      definition.option(Math.min(parts, LARGEST), 0);
    }
    parts = 0;
  }
}
