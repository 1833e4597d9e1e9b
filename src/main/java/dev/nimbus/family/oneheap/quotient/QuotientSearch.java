package dev.nimbus.family.oneheap.quotient;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Cores;
import dev.nimbus.core.Memory;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.DeclaredRules;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.theorem.QuotientPeriod;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the quotient heap by heap, after Plambeck and Siegel. While a candidate has a
 * counterexample, it is refined until it gets that position right, and reduced. That keeps it right
 * about all earlier positions, so the least counterexample only rises.
 */
public final class QuotientSearch {
  private static final int MOST_CODES = 1 << 24;

  /**
   * A table of products and the pairs of a check take about this many bytes for each pair of
   * elements.
   */
  private static final int BYTES_A_PAIR = 16;

  private static final int LARGEST_ORDER = 1 << 14;

  private final HeapGame game;
  private final HeapOptions options;
  private Monoid verified = Monoid.TRIVIAL;

  /** For the next heap. */
  private @Nullable Candidate candidate;

  private @Nullable Periodicity period;

  private record Candidate(Monoid monoid, int @Nullable [] counterexample) {}

  /** Why a search has ended. */
  public enum End {
    PROVED,
    HEAPS,
    TIME,
    ORDER
  }

  /** All that a search needs to go on. The components are stored keys. */
  public record State(Monoid verified, @Nullable Monoid candidate) {}

  /** It refuses a game that is not played on a single heap. */
  public QuotientSearch(Game game) {
    this.game = DeclaredRules.of(SequenceSpec.single(game));
    options = new HeapOptions(this.game);
    options.reach(0);
  }

  /** The largest candidate that fits the memory. */
  public static int largestOrder() {
    return (int)
        Math.min(LARGEST_ORDER, Math.sqrt((double) Memory.QUOTIENT.bytes() / BYTES_A_PAIR));
  }

  public MisereQuotient quotient() {
    return new MisereQuotient(verified, period);
  }

  public State state() {
    return new State(verified, candidate == null ? null : candidate.monoid);
  }

  public void resume(State state) {
    options.reach(state.verified.lastHeap() + 1);
    accept(state.verified);
    candidate = state.candidate == null ? null : checked(state.candidate);
  }

  /**
   * Goes on to a heap, unless the quotient is whole before that. {@code goesOn} is asked before
   * each candidate.
   */
  public End reach(long heap, int mostOrder, BooleanSupplier goesOn) {
    while (period == null && verified.lastHeap() < heap) {
      if (!goesOn.getAsBoolean()) {
        return End.TIME;
      }
      options.reach(verified.lastHeap() + 1);
      Candidate next = candidate == null ? first() : improved(candidate, mostOrder).orElse(null);
      if (next == null) {
        return End.ORDER;
      }
      candidate = next.counterexample == null ? null : next;
      if (candidate == null) {
        accept(next.monoid);
      }
    }
    return period == null ? End.HEAPS : End.PROVED;
  }

  private void accept(Monoid monoid) {
    verified = monoid;
    period =
        QuotientPeriod.least(
                game, IntStream.rangeClosed(0, monoid.lastHeap()).map(monoid::element).toArray())
            .orElse(null);
  }

  private Candidate checked(Monoid monoid) {
    return new Candidate(monoid, CounterexampleSearch.least(monoid, options).orElse(null));
  }

  /** The new heap begins as if it were empty. */
  private Candidate first() {
    return checked(verified.with(0));
  }

  /** The smallest of several refinements that get the counterexample right. */
  private Optional<Candidate> improved(Candidate old, int mostOrder) {
    int[] wrong = requireNonNull(old.counterexample);
    Monoid monoid = old.monoid;
    return Cores.compute(
            differences(monoid, wrong)
                .flatMap(counter -> Stream.of(counter, widened(counter, monoid, wrong)))
                .distinct()
                .toList()
                .stream(),
            counters ->
                counters
                    .flatMap(counter -> mended(monoid, counter, wrong).stream())
                    .filter(trial -> trial.order() <= mostOrder)
                    .min(Comparator.comparingInt(Monoid::order)))
        .map(this::checked);
  }

  /**
   * A counter for each heap of which the position has another number than the least one with its
   * element.
   */
  private static Stream<Refinement.Counter> differences(Monoid fine, int[] position) {
    int[] least = fine.leastPosition(fine.times(0, position));
    return IntStream.concat(IntStream.of(position), IntStream.of(least))
        .distinct()
        .mapToObj(heap -> IntStream.of(heap).collect(BitSet::new, BitSet::set, BitSet::or))
        .filter(heaps -> count(position, heaps) != count(least, heaps))
        .map(heaps -> new Refinement.Counter(heaps, count(position, heaps) + 1));
  }

  /** The same for all the heaps that have its heap's element. */
  private static Refinement.Counter widened(
      Refinement.Counter counter, Monoid monoid, int[] position) {
    int element = monoid.element(counter.heaps().nextSetBit(0));
    BitSet heaps =
        IntStream.rangeClosed(1, monoid.lastHeap())
            .filter(heap -> monoid.element(heap) == element)
            .collect(BitSet::new, BitSet::set, BitSet::or);
    return element == 0 ? counter : new Refinement.Counter(heaps, count(position, heaps) + 1);
  }

  private static int count(int[] position, BitSet heaps) {
    return (int) IntStream.of(position).filter(heaps::get).count();
  }

  /** Adds counters until the position is the least of its element, and so has its true outcome. */
  private Optional<Monoid> mended(Monoid monoid, Refinement.Counter first, int[] position) {
    List<Refinement.Counter> counters = new ArrayList<>(List.of(first));
    while (Refinement.bound(monoid, counters) <= MOST_CODES) {
      Monoid fine = Refinement.of(monoid, counters, options);
      Optional<Refinement.Counter> next = differences(fine, position).findFirst();
      if (next.isEmpty()) {
        return Optional.of(fine.reduced());
      }
      counters.add(next.get());
    }
    return Optional.empty();
  }
}
