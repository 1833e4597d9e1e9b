package dev.nimbus.family.oneheap.quotient;

import dev.nimbus.engine.period.Periodicity;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The quotient of all sums of heaps up to some size.
 *
 * @param period that of the heaps' elements, if the quotient is proved to be that of all heaps
 */
public record MisereQuotient(Monoid monoid, @Nullable Periodicity period) {
  public boolean has(BigInteger heap) {
    return period != null || heap.compareTo(BigInteger.valueOf(monoid.lastHeap())) <= 0;
  }

  /** Whether the player to move loses a sum of heaps that it {@link #has}. */
  public boolean isP(Stream<BigInteger> heaps) {
    return monoid
        .isP()[
        monoid.times(
            0, heaps.mapToInt(heap -> alike(heap, monoid.lastHeap()).intValueExact()).toArray())];
  }

  /**
   * The heap itself, or one that is whole periods smaller and at most {@code most}, by less than a
   * period.
   */
  public BigInteger alike(BigInteger heap, long most) {
    BigInteger excess = heap.subtract(BigInteger.valueOf(most));
    return period == null || excess.signum() <= 0
        ? heap
        : BigInteger.valueOf(most)
            .subtract(excess.negate().mod(BigInteger.valueOf(period.period())));
  }

  public Presentation presentation() {
    return Presentation.of(monoid);
  }

  /** The single heaps that are lost. */
  public List<Integer> losingHeaps() {
    return IntStream.rangeClosed(0, monoid.lastHeap())
        .filter(heap -> monoid.isP()[monoid.element(heap)])
        .boxed()
        .toList();
  }

  /** See docs/certificates.md. */
  public Stream<String> certificateLines() {
    Presentation words = presentation();
    return Stream.of(
            Stream.of("order " + monoid.order()),
            Stream.ofNullable(period)
                .map(
                    repeat ->
                        "claim period=%d,from=%d".formatted(repeat.period(), repeat.preperiod())),
            words.generators().stream().map("generator "::concat),
            words.relations().stream().map("relation "::concat),
            words.pElements().stream().map("p "::concat),
            words.pretending().stream().map("heap "::concat))
        .flatMap(lines -> lines);
  }
}
