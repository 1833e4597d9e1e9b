package dev.nimbus.oracle;

import static java.util.Objects.requireNonNull;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.game.Options;
import dev.nimbus.heap.SubtractionGame;
import dev.nimbus.heap.TakeAndBreakGame;
import dev.nimbus.period.Proof;
import dev.nimbus.period.Question;
import dev.nimbus.period.Repeat;
import dev.nimbus.period.Search;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Problem;
import dev.nimbus.plan.Series;
import dev.nimbus.sequence.Confirmer;
import dev.nimbus.space.Enough;
import dev.nimbus.table.StoredSeries;
import dev.nimbus.table.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of a one-heap game, for heaps of any size once a period is proved. */
public final class HeapValues {
  /** With no theorem to end it, a longer computation is not begun. */
  private static final long FURTHEST = 1 << 28;

  /** Up to these heaps all splits, in two and in three, are looked at. */
  private static final long ALL_PAIRS = 1 << 20;

  private static final long ALL_TRIPLES = 1 << 11;

  private final Series series;
  private final Tape tape = Tape.inMemory();
  private final Source source;
  private @Nullable Proof proof;

  /** Lengthens the tape towards a heap. It returns a proof, if it fell short and found one. */
  private interface Source {
    @Nullable Proof reach(Tape tape, long heap) throws IOException;
  }

  private HeapValues(Series series, Source source) {
    this.series = series;
    this.source = source;
  }

  /** From the rules. A heap that takes longer than {@code patience} is refused. */
  public static HeapValues computed(Series series, Duration patience) {
    String spec = series.game().spec();
    return new HeapValues(
        series,
        (tape, heap) -> {
          if (heap >= FURTHEST && !Proof.hasTheorem(series)) {
            throw Failure.refused(
                "a heap so large needs a proved period, and no theorem can prove one for " + spec);
          }
          long furthest = Math.min(2 * FURTHEST, series.largestReachable());
          if (heap > furthest && !Proof.mayClose(series, furthest)) {
            throw Failure.refused(
                "a heap so large needs a proved period, and none of %s could be proved by heap %,d"
                    .formatted(spec, furthest));
          }
          Proof proof =
              new Search(series, tape, Confirmer.HERE, () -> {})
                  .decide(new Question(Math.min(heap, furthest), null, patience))
                  .proof();
          if (proof == null && heap >= tape.size()) {
            throw Failure.refused(
                "no period of %s was proved by its first %,d values, and the heap is beyond them; allow more --seconds, or name a table from 'nimbus period %1$s --out DIR'"
                    .formatted(spec, tape.size()));
          }
          return proof;
        });
  }

  /** Nothing, unless the table was made from the values of a single heap, and has them. */
  public static Optional<HeapValues> stored(Table table) {
    Problem problem = table.problem();
    if (table.plan().method() != Method.SEQUENCE
        || problem.series().get(0).measure() != Series.Measure.GRUNDY) {
      return Optional.empty();
    }
    Series series = Spots.withRules(table).problem().series().get(0);
    return Optional.of(
        new HeapValues(
            series,
            (tape, heap) -> {
              StoredSeries.copy(table, series, tape, Math.min(heap, problem.largestHeap()));
              return heap < tape.size()
                  ? null
                  : Proof.of(series, tape, tape.size())
                      .orElseThrow(
                          () ->
                              Failure.refused(
                                  "the heap is outside the table, which ends at %,d and proves no period"
                                      .formatted(problem.largestHeap())));
            }));
  }

  /** Must come before any question about the heap. */
  public void reach(BigInteger heap) throws IOException {
    if (proof == null && !isOnTape(heap)) {
      proof = source.reach(tape, heap.min(BigInteger.valueOf(SubtractionGame.BEYOND)).longValue());
    }
  }

  private boolean isOnTape(BigInteger heap) {
    return heap.bitLength() < Long.SIZE && heap.longValue() < tape.size();
  }

  /** The proof on which the heap's value rests, if it was not computed. */
  public Optional<Proof> proofFor(BigInteger heap) {
    return isOnTape(heap) ? Optional.empty() : Optional.of(requireNonNull(proof));
  }

  public BigInteger value(BigInteger heap) {
    if (isOnTape(heap)) {
      return BigInteger.valueOf(tape.get(heap.longValue()));
    }
    Repeat repeat = requireNonNull(proof).repeat();
    BigInteger[] periods =
        heap.subtract(BigInteger.valueOf(repeat.preperiod()))
            .divideAndRemainder(BigInteger.valueOf(repeat.period()));
    return periods[0]
        .multiply(BigInteger.valueOf(repeat.saltus()))
        .add(BigInteger.valueOf(tape.get(repeat.preperiod() + periods[1].longValue())));
  }

  private long value(long heap) {
    return heap < tape.size() ? tape.get(heap) : requireNonNull(proof).repeat().valueAt(heap, tape);
  }

  /** The first option that the rules list, as its heaps. */
  public Optional<List<BigInteger>> firstOption(BigInteger heap) {
    List<List<BigInteger>> found = new ArrayList<>();
    list(heap, value -> true, option -> !found.add(option));
    return found.stream().findFirst();
  }

  /**
   * Gives the options that have a value, for as long as {@code more} returns true.
   *
   * @return false if it was stopped, or if a huge heap has more splits than were given
   */
  public boolean options(BigInteger heap, BigInteger wanted, Predicate<List<BigInteger>> more) {
    Optional<Repeat> rising =
        proofFor(heap).map(Proof::repeat).filter(repeat -> repeat.saltus() > 0);
    if (rising.isPresent()) {
      return risingOptions(heap, wanted, rising.get()).allMatch(left -> more.test(List.of(left)));
    }
    long value = wanted.bitLength() < Long.SIZE ? wanted.longValue() : -1;
    return list(heap, found -> found == value, more);
  }

  /**
   * With a saltus, each place in the period has the value once at most. Such a game only subtracts.
   */
  private Stream<BigInteger> risingOptions(BigInteger heap, BigInteger wanted, Repeat repeat) {
    return LongStream.range(0, repeat.preperiod() + repeat.period())
        .mapToObj(
            first -> {
              BigInteger periods =
                  wanted
                      .subtract(BigInteger.valueOf(tape.get(first)))
                      .divide(BigInteger.valueOf(repeat.saltus()));
              return BigInteger.valueOf(first)
                  .add(
                      first < repeat.preperiod() || periods.signum() < 0
                          ? BigInteger.ZERO
                          : periods.multiply(BigInteger.valueOf(repeat.period())));
            })
        .filter(left -> value(left).equals(wanted) && isAmount(heap.subtract(left)));
  }

  private boolean isAmount(BigInteger taken) {
    long amount =
        taken.max(BigInteger.ZERO).min(BigInteger.valueOf(SubtractionGame.BEYOND)).longValue();
    int found = Arrays.binarySearch(series.runs(), amount);
    return found >= 0 || found % 2 == 0;
  }

  /**
   * A huge heap has the options of one that is some periods smaller, with those periods put back
   * into the largest part. Its other options only move periods between parts.
   */
  private boolean list(BigInteger heap, LongPredicate wanted, Predicate<List<BigInteger>> more) {
    BigInteger size = heap;
    if (!isOnTape(heap)) {
      long period = requireNonNull(proof).repeat().period();
      boolean triples = series.game() instanceof TakeAndBreakGame rules && rules.mostParts() == 3;
      BigInteger ample =
          BigInteger.valueOf(Math.max(proof.size(), triples ? ALL_TRIPLES : ALL_PAIRS));
      if (heap.compareTo(ample.add(BigInteger.valueOf(3 * period))) > 0) {
        size = ample.add(heap.subtract(ample).mod(BigInteger.valueOf(period)));
      }
    }
    Picker picker = new Picker(heap.subtract(size), wanted, more);
    try {
      series.game().options(new long[] {size.longValue()}, picker);
      return picker.whole;
    } catch (Enough e) {
      return false;
    }
  }

  private final class Picker implements Options {
    private final BigInteger periods;
    private final LongPredicate wanted;
    private final Predicate<List<BigInteger>> more;
    private final LongArrayList parts = new LongArrayList();
    private long sum;
    private boolean whole = true;

    Picker(BigInteger periods, LongPredicate wanted, Predicate<List<BigInteger>> more) {
      this.periods = periods;
      this.wanted = wanted;
      this.more = more;
    }

    @Override
    public void addPart(long... part) {
      parts.add(part[0]);
      sum ^= value(part[0]);
    }

    /** The largest part comes last. */
    @Override
    public void add(long... option) {
      if (wanted.test(sum ^ value(option[0]))) {
        whole &=
            periods.signum() == 0
                || parts.isEmpty()
                || parts.topLong() < requireNonNull(proof).from();
        Stream<BigInteger> smaller = parts.longStream().mapToObj(BigInteger::valueOf);
        if (!more.test(
            Stream.concat(smaller, Stream.of(periods.add(BigInteger.valueOf(option[0]))))
                .toList())) {
          throw new Enough();
        }
      }
      parts.clear();
      sum = 0;
    }
  }
}
