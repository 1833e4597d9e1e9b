package dev.nimbus.family.oneheap.quotient;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.HeapMultiset;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Sequences;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Quotients against published ones, and against a plain search of sums. */
class QuotientTest {
  private static MisereQuotient quotient(String spec, long max) {
    QuotientSearch search = new QuotientSearch(Problems.CATALOGUE.game(spec));
    search.reach(max, 2000, () -> true);
    return search.quotient();
  }

  /** These are from A. Siegel's MisereSolver. */
  @ParameterizedTest
  @CsvSource({
    "0.123, 20, 5, 5, 5",
    "0.77, 40, 9, 71, 12",
    "0.75, 8, 2, 8, 2",
    "0.34, 12, 3, 7, 8",
    "0.15, 42, 12, 66, 10",
    "0.71, 36, 9, 3, 6",
    "0.115, 42, 12, 92, 14",
    "0.53, 16, 3, 21, 9",
    "4.74, 8, 2, 8, 2",
    "0.1232, 46, 12, 6, 6"
  })
  void wholeQuotients(String spec, int order, int portion, long preperiod, long period) {
    MisereQuotient quotient = quotient(spec, 1000);
    assertThat(List.of(quotient.monoid().order(), quotient.monoid().sizeOfP()))
        .containsExactly(order, portion);
    assertThat(quotient.period()).isEqualTo(new Periodicity(period, preperiod, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "nim:1, 1, 2, 1",
    "nim:1, 16, 34, 2",
    "0.26, 21, 50, 11",
    "0.07, 14, 24, 5",
    "0.07, 27, 176, 28"
  })
  void partialQuotients(String spec, long max, int order, int portion) {
    MisereQuotient quotient = quotient(spec, max);
    assertThat(List.of(quotient.monoid().order(), quotient.monoid().sizeOfP()))
        .containsExactly(order, portion);
    assertThat(quotient.period()).isNull();
  }

  private static boolean isLost(Game game, long[] heaps, Map<List<Long>, Boolean> known) {
    Boolean lost = known.get(Problems.boxed(heaps));
    if (lost == null) {
      List<long[]> options = new ArrayList<>();
      game.options(heaps, option -> options.add(option.clone()));
      lost =
          !options.isEmpty() && options.stream().noneMatch(option -> isLost(game, option, known));
      known.put(Problems.boxed(heaps), lost);
    }
    return lost;
  }

  @Test
  void randomGamesHaveTheOutcomesOfAPlainSearch() {
    Random random = new Random(22);
    int beyond = 0;
    for (int trial = 0; trial < 60; trial++) {
      String spec =
          trial % 6 == 0
              ? "subtract:%d,%d".formatted(1 + random.nextInt(3), 4 + random.nextInt(3))
              : Sequences.randomCode(trial % 6 == 1 ? 16 : 8, random);
      HeapGame game = (HeapGame) Problems.CATALOGUE.game(spec);
      QuotientSearch search = new QuotientSearch(game);
      AtomicInteger candidates = new AtomicInteger();
      search.reach(20, 100, () -> candidates.incrementAndGet() < 150);
      MisereQuotient quotient = search.quotient();
      Map<List<Long>, Boolean> known = new HashMap<>();
      for (int sum = 0; sum < 30; sum++) {
        int count = 1 + random.nextInt(6);
        long[] heaps =
            HeapMultiset.position(
                random.longs(
                    count,
                    0,
                    1
                        + Math.min(
                            30 / count,
                            quotient.period() == null ? quotient.monoid().lastHeap() : 30)));
        beyond += heaps[heaps.length - 1] > quotient.monoid().lastHeap() ? 1 : 0;
        assertThat(quotient.isP(LongStream.of(heaps).mapToObj(BigInteger::valueOf)))
            .as("%s(%s)", spec, Tuples.format(heaps))
            .isEqualTo(isLost(new HeapMultiset(game), heaps, known));
      }
    }
    assertThat(beyond).as("heaps that only the theorem speaks of").isPositive();
  }
}
