package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Measure;
import dev.nimbus.core.Values;
import dev.nimbus.engine.plain.check.Definition;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.game.Options;
import java.util.function.LongUnaryOperator;

/** What the plain list of a heap's options gives it. */
final class ListedHeaps implements LongUnaryOperator, Options {

  private final SequenceSpec spec;
  private final LongUnaryOperator values;
  private final Definition definition;
  private final long[] position = new long[1];
  private long heap;
  private final boolean remoteness;

  ListedHeaps(SequenceSpec spec, LongUnaryOperator values) {
    this.spec = spec;
    this.values = values;
    definition = new Definition(spec.goal());
    remoteness = spec.measure() == Measure.REMOTENESS;
  }

  @Override
  public long applyAsLong(long size) {
    heap = size;
    position[0] = size;
    spec.game().options(position, this);
    Values derived = definition.conclude();
    return switch (spec.measure()) {
      case GRUNDY -> derived.grundy(0);
      case OUTCOME -> Math.min(derived.grundy(0), 1);
      case REMOTENESS -> derived.remoteness()[0];
    };
  }

  @Override
  public void addPart(long... part) {
    definition.part(stored(part[0]));
  }

  @Override
  public void add(long... option) {
    long value = stored(option[0]);
    if (remoteness) {
      // In normal play the loser has an even number of moves left, and in misere play an odd one.
      definition.option((value ^ (spec.misere() ? 1 : 0)) & 1, value);
    } else {
      definition.lastPart(value);
    }
  }

  private long stored(long smaller) {
    if (smaller < 0 || smaller >= heap) {
      throw Failure.damaged(
          "position %d has a move to %d, which does not descend".formatted(heap, smaller));
    }
    return values.applyAsLong(smaller);
  }
}
