package dev.nimbus.family.oneheap;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Guess;
import dev.nimbus.engine.model.Method;
import dev.nimbus.family.heaps.HeapProblem;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.oneheap.rules.DeclaredRules;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.game.HeapGame;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Schema;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import org.apache.commons.collections4.ListUtils;

/** A table of one heap, or of several heaps of a one-heap game. */
public final class OneHeapProblem extends HeapProblem {
  private static final long LONG = 1 << 27;

  private final HeapGame single;

  OneHeapProblem(HeapGame single, HeapGame played, TableSpec spec) {
    super(
        played,
        HeapSpace.of(played, spec.max(), spec.sorted()),
        spec,
        spec.heaps() > 1 ? spec.heaps() : 0);
    this.single = single;
  }

  @Override
  public OneHeapProblem withSpec(TableSpec other) {
    return new OneHeapProblem(single, game(), other);
  }

  /** Whether each row follows from the values of a single heap. */
  boolean isSumOfHeaps() {
    return spec().heaps() > 1
        ? !misere() && goal().columns().isEmpty()
        : moves().isEmpty() || DeclaredRules.of(single) instanceof SubtractionGame;
  }

  /** Whether the rows alone would not give the values that sums are judged by. */
  public boolean storesSequence() {
    return isSumOfHeaps() && (spec().heaps() > 1 || (pOnly() && single.splits()));
  }

  /** The values of a single heap, and then its remoteness if that was asked for. */
  public List<SequenceSpec> sequences() {
    Measure measure = pOnly() && !storesSequence() ? Measure.OUTCOME : Measure.GRUNDY;
    SequenceSpec values = new SequenceSpec(single, measure, misere());
    return remoteness()
        ? List.of(values, SequenceSpec.of(single, misere(), true))
        : List.of(values);
  }

  public long largestHeap() {
    return space().box().largest();
  }

  /** Whether its rows are better written while its recurrences go on, with no sequence held. */
  private boolean isLong() {
    return spec().heaps() <= 1
        && largestHeap() >= LONG
        && !storesSequence()
        && DeclaredRules.of(single) instanceof LinearGame
        && moves().isEmpty();
  }

  @Override
  public List<Method> methods() {
    return ListUtils.union(
        List.of(new SequenceMethod(!isLong())), storesSequence() ? List.of() : super.methods());
  }

  @Override
  public Guess guess() {
    Guess guess = super.guess();
    double losingShare = 1 / Guess.UNKNOWN_OPTIONS;
    return isSumOfHeaps()
        ? new Guess(guess.meanOptions(), guess.greatestValue(), guess.longestPlay(), losingShare, 0)
        : guess;
  }

  @Override
  protected Schema valueSchema() {
    return storesSequence()
        ? super.valueSchema()
            .with(Part.SEQUENCE, List.of(Column.number("h0"), Column.number("grundy")))
        : super.valueSchema();
  }
}
