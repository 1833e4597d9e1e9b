package dev.nimbus.verify;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.heap.SubtractionGame;
import dev.nimbus.heap.TakeAndBreakGame;
import dev.nimbus.mex.Census;
import dev.nimbus.mex.Sparsity;
import dev.nimbus.plan.Series;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;

/**
 * Derives single heaps of a series from the stored values of smaller ones.
 *
 * @param rare the heaps that are rare by {@code sparsity}, ascending, if that is sparse
 * @param limit a power of two that no right value exceeds
 */
public record HeapCheck(Series series, Sparsity sparsity, long[] rare, int limit)
    implements Serializable {
  /** No splitting game is solved to a value this large, as that takes its square in work. */
  static final int LARGEST = 1 << 22;

  /** A sampled heap has at most some millions of options. */
  private static final int SAMPLED_OPTIONS_LOG = 21;

  /** A check for the first {@code size} heaps of a tape. */
  public static HeapCheck of(Series series, Tape tape, long size) {
    Sparsity sparsity = Sparsity.NONE;
    Census census = new Census();
    if (series.game() instanceof TakeAndBreakGame rules && rules.mostParts() == 2) {
      tape.scan(0, size, census::add);
      sparsity = census.sparsest(rules.amountsLeaving(2));
    }
    LongArrayList rare = new LongArrayList();
    for (long heap = 1; sparsity.isSparse() && heap < size; heap++) {
      if (sparsity.isRare(tape.get(heap), heap)) {
        rare.add(heap);
      }
    }
    int limit = 4 * Integer.highestOneBit((int) Math.min(census.greatest() + 1, LARGEST));
    return new HeapCheck(series, sparsity, rare.toLongArray(), limit);
  }

  /** Whether a check of few heaps costs much less than one of many. */
  public boolean isDivisible() {
    return mostParts() < 3;
  }

  private int mostParts() {
    return series.game() instanceof TakeAndBreakGame rules ? rules.mostParts() : 1;
  }

  /** Fails at the first heap in {@code [from, to)} whose value does not follow. */
  public void run(Tape tape, long from, long to) {
    LongUnaryOperator rules = new ListedHeaps(series, tape);
    if (series.game() instanceof TakeAndBreakGame game && game.splits()) {
      rules =
          isDivisible() ? new SplitHeaps(game, this, tape, from, to) : new TripleHeaps(game, tape);
    } else if (series.game() instanceof SubtractionGame game
        && series.measure() == Series.Measure.OUTCOME) {
      rules = heap -> outcome(game, tape, heap);
    }
    for (long heap = from; heap < to; heap++) {
      expect(series, tape, heap, rules.applyAsLong(heap));
    }
  }

  private long outcome(SubtractionGame game, Tape tape, long heap) {
    for (long index = 0; game.amount(index) <= heap; index++) {
      if (tape.get(heap - game.amount(index)) == 0) {
        return 1;
      }
    }
    return series.misere() && heap < game.amount(0) ? 1 : 0;
  }

  /** Holds heaps drawn from the seed to the plain list of their options, and returns them. */
  public static Set<String> sample(Series series, Tape tape, long seed, int count) {
    boolean triples = series.game() instanceof TakeAndBreakGame rules && rules.mostParts() == 3;
    long bound =
        Math.min(tape.size(), 1L << (triples ? SAMPLED_OPTIONS_LOG / 2 + 1 : SAMPLED_OPTIONS_LOG));
    ListedHeaps rules = new ListedHeaps(series, tape);
    Set<String> checked = new HashSet<>();
    for (long heap : new SplittableRandom(seed).longs(count, 0, bound).toArray()) {
      expect(series, tape, heap, rules.applyAsLong(heap));
      checked.add(Long.toString(heap));
    }
    return checked;
  }

  public static void expect(Series series, Tape tape, long heap, long expected) {
    if (tape.get(heap) != expected) {
      throw Failure.damaged(
          series.measure() == Series.Measure.OUTCOME
              ? "position %d %s a P-position by the rules, but not so in the table"
                  .formatted(heap, expected == 0 ? "is" : "is not")
              : "position %d has %s %d, but the rules give %d"
                  .formatted(heap, series.label(), tape.get(heap), expected));
    }
  }
}
