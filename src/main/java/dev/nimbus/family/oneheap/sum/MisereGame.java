package dev.nimbus.family.oneheap.sum;

import dev.nimbus.core.Setting;
import dev.nimbus.core.space.StopListing;
import dev.nimbus.family.heaps.space.HeapSpace;
import dev.nimbus.family.oneheap.quotient.MisereQuotient;
import dev.nimbus.family.oneheap.quotient.QuotientSearch;
import dev.nimbus.family.oneheap.rules.DeclaredRules;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A one-heap game in misere play, with as much of its quotient as has been asked for. */
final class MisereGame {
  /** A longer list of options is cut, if the game has a period. */
  private static final long ALL_PAIRS = 1 << 14;

  private static final long ALL_TRIPLES = 1 << 9;

  private final String name;
  private final HeapGame rules;
  private final Duration patience;
  private final QuotientSearch search;
  private QuotientSearch.End end = QuotientSearch.End.HEAPS;

  MisereGame(String name, HeapGame rules, Duration patience) {
    this.name = name;
    this.rules = DeclaredRules.of(rules);
    this.patience = patience;
    search = new QuotientSearch(rules);
  }

  String name() {
    return name;
  }

  boolean splits() {
    return rules.splits();
  }

  /** Nothing, if none that has this heap is found in time. */
  Optional<MisereQuotient> quotient(BigInteger heap) {
    long start = System.nanoTime();
    if (end == QuotientSearch.End.HEAPS) {
      end =
          search.reach(
              heap.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue(),
              QuotientSearch.largestOrder(),
              () -> System.nanoTime() - start < patience.toNanos());
    }
    return Optional.of(search.quotient()).filter(quotient -> quotient.has(heap));
  }

  String shortfall() {
    return "; the quotient of %s was found up to heap %,d"
            .formatted(name, search.quotient().monoid().lastHeap())
        + (end == QuotientSearch.End.TIME ? ", and more " + Setting.SECONDS + " may help" : "");
  }

  /**
   * Gives the options of a heap while {@code more} returns true, and returns whether that was all.
   * A huge heap has those of one that is whole periods smaller, with these put back into the
   * largest part. Its other options only move periods between parts.
   */
  boolean options(BigInteger heap, Predicate<List<BigInteger>> more) {
    MisereQuotient quotient = search.quotient();
    boolean inThree = rules instanceof TakeAndBreakGame code && code.mostParts() == 3;
    BigInteger size =
        quotient.alike(
            heap, (inThree ? ALL_TRIPLES : ALL_PAIRS) + 2L * quotient.monoid().lastHeap());
    if (size.compareTo(BigInteger.valueOf(HeapSpace.largestFree(1))) > 0) {
      return false;
    }
    List<BigInteger> parts = new ArrayList<>();
    try {
      rules.options(
          new long[] {size.longValue()},
          new Options() {
            @Override
            public void addPart(long... part) {
              parts.add(BigInteger.valueOf(part[0]));
            }

            @Override
            public void add(long... largest) {
              parts.add(heap.subtract(size).add(BigInteger.valueOf(largest[0])));
              if (!more.test(List.copyOf(parts))) {
                throw new StopListing();
              }
              parts.clear();
            }
          });
      return size.equals(heap) || !splits();
    } catch (StopListing e) {
      return false;
    }
  }
}
