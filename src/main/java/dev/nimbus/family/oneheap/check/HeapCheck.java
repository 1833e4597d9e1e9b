package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Measure;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.engine.recurrence.check.RecurrenceCheck;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.Pass;
import dev.nimbus.engine.recurrence.tile.SingleHeap;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.sequence.SparseSpace;
import dev.nimbus.family.oneheap.sequence.ValueCounts;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;

/**
 * Derives single heaps of a sequence from the stored values of smaller ones.
 *
 * @param rare the heaps that are rare by {@code sparsity}, ascending, if that is sparse
 * @param limit a power of two that no right value exceeds
 */
public record HeapCheck(SequenceSpec spec, SparseSpace sparsity, long[] rare, int limit)
    implements Serializable {
  /** No splitting game is solved to a value this large, as that takes its square in work. */
  static final int LARGEST = 1 << 22;

  /** The kernel has the same recurrences, so the first heaps are also held to their options. */
  public static final int LISTED_TOO = 1 << 11;

  /** A sampled heap has at most some millions of options. */
  private static final int SAMPLED_OPTIONS_LOG = 21;

  /** A check for the first {@code size} heaps of a sequence. */
  public static HeapCheck of(SequenceSpec spec, ValueSequence sequence, long size) {
    SparseSpace sparsity = SparseSpace.NONE;
    ValueCounts counts = new ValueCounts();
    if (spec.game() instanceof TakeAndBreakGame rules && rules.mostParts() == 2) {
      sequence.scan(0, size, counts::add);
      sparsity = counts.sparsest(rules.amountsLeaving(2));
    }
    LongArrayList rare = new LongArrayList();
    for (long heap = 1; sparsity.isSparse() && heap < size; heap++) {
      if (sparsity.isRare(sequence.get(heap), heap)) {
        rare.add(heap);
      }
    }
    int limit = 4 * Integer.highestOneBit((int) Math.min(counts.greatest() + 1, LARGEST));
    return new HeapCheck(spec, sparsity, rare.toLongArray(), limit);
  }

  /** Fails at the first heap in {@code [from, to)} whose value does not follow. */
  public void run(ValueSequence sequence, long from, long to) {
    Sweep sweep = spec.sweep().orElse(null);
    if (sweep != null) {
      follow(sweep, sequence, from, to);
      if (to > LISTED_TOO) {
        return;
      }
    }
    LongUnaryOperator rules = new ListedHeaps(spec, sequence::get);
    if (spec.game() instanceof TakeAndBreakGame game && game.splits()) {
      rules =
          game.mostParts() == 2
              ? new SplitHeaps(game, this, sequence, from, to)
              : new TripleHeaps(game, sequence);
    } else if (spec.game() instanceof SubtractionGame game && spec.measure() == Measure.OUTCOME) {
      rules = heap -> outcome(game, sequence, heap);
    } else {
      rules = SubtractedHeaps.of(spec, sequence, from, to).orElse(rules);
    }
    for (long heap = from; heap < to; heap++) {
      expect(spec, sequence, heap, rules.applyAsLong(heap));
    }
  }

  private void follow(Sweep sweep, ValueSequence sequence, long from, long to) {
    SingleHeap heap =
        new SingleHeap(sweep, new Pass(spec.measure(), spec.misere()), RecurrenceCheck::new);
    sequence.scan(0, from, (first, values, count) -> heap.resume(values, count));
    long[] derived = new long[1 << 12];
    for (long first = from; first < to; first += derived.length) {
      int count = (int) Math.min(derived.length, to - first);
      heap.fill(derived, count);
      for (int i = 0; i < count; i++) {
        expect(spec, sequence, first + i, derived[i]);
      }
    }
  }

  private long outcome(SubtractionGame game, ValueSequence sequence, long heap) {
    for (long index = 0; game.amount(index) <= heap; index++) {
      if (sequence.get(heap - game.amount(index)) == 0) {
        return 1;
      }
    }
    return spec.misere() && heap < game.amount(0) ? 1 : 0;
  }

  /** Holds heaps drawn from the seed to the plain list of their options, and returns them. */
  public static Set<String> sample(
      SequenceSpec spec, ValueSequence sequence, long seed, int count) {
    int heapsLog = spec.mostParts() == 3 ? SAMPLED_OPTIONS_LOG / 2 + 1 : SAMPLED_OPTIONS_LOG;
    long bound = Math.min(sequence.size(), 1L << heapsLog);
    ListedHeaps rules = new ListedHeaps(spec, sequence::get);
    Set<String> checked = new HashSet<>();
    for (long heap : new SplittableRandom(seed).longs(count, 0, bound).toArray()) {
      expect(spec, sequence, heap, rules.applyAsLong(heap));
      checked.add(Long.toString(heap));
    }
    return checked;
  }

  public static void expect(SequenceSpec spec, ValueSequence sequence, long heap, long expected) {
    if (sequence.get(heap) != expected) {
      throw Failure.damaged(
          spec.measure() == Measure.OUTCOME
              ? "position %d %s a P-position by the rules, but not so in the table"
                  .formatted(heap, expected == 0 ? "is" : "is not")
              : "position %d has %s %d, but the rules give %d"
                  .formatted(heap, spec.label(), sequence.get(heap), expected));
    }
  }
}
