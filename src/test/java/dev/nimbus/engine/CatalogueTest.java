package dev.nimbus.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.oneheap.GamePattern;
import dev.nimbus.game.Game;
import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import dev.nimbus.testing.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogueTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "' Wythoff : 2 '|wythoff",
        "NIM:03|nim:3",
        ".07|0.07",
        "0.070|0.07",
        "Dawson-Kayles|0.07",
        "0.3f|0.3F",
        "4.|4.0",
        "subtract: 4,1,3,1|subtract:1,3,4",
        "Euclid:Grossman|euclid:grossman",
        "moore: 4 , 2|moore:4,2",
        "moves:2,1/0,1 +/1,0+/2,1|moves:1,0+/0,1+/2,1"
      })
  void aGameHasOneSpec(String typed, String canonical) {
    assertThat(Problems.CATALOGUE.game(typed).spec()).isEqualTo(canonical);
  }

  @Test
  void aCanonicalSpecNamesItself() {
    assertThat(Problems.CATALOGUE.entries())
        .filteredOn(entry -> Problems.hasRules(entry.name()))
        .map(entry -> Problems.CATALOGUE.game(entry.example()).spec())
        .allMatch(spec -> Problems.CATALOGUE.game(spec).spec().equals(spec));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "wytof|did you mean wythoff",
        "more:4,2|did you mean moore",
        "nim|write nim:K",
        "nim:1 2|write nim:K",
        "nim:0|from 1 to 64",
        "nim:99999999999999999999|more than 15 digits",
        "moore:4|write moore:N,K",
        "exact:3,4|K must be from 1 to N = 3",
        "euclid:3|write euclid",
        "moves:|write moves",
        "moves:1,0/0,0+|takes nothing",
        "moves:1,-1/-1,1|may never end",
        "moves:-1,0|takes nothing",
        "moves:1,1@0,-1|must take from some heap",
        "moves:1,1@1|both sides of the @",
        "kayle|did you mean kayles",
        "kayles:2|write kayles",
        "77|a point",
        "take:1,2|write take:K",
        "moves:1,0/1|same number of heaps"
      })
  void aBadSpecNamesItsCause(String spec, String cause) {
    assertThatThrownBy(() -> Problems.CATALOGUE.game(spec))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(cause);
  }

  /** The rules once more, as a test of what a move took from each heap. */
  private static boolean isMove(String spec, long[] from, long[] taken) {
    long[] amounts = LongStream.of(taken).filter(amount -> amount != 0).toArray();
    int k = spec.contains(",") ? Integer.parseInt(spec.substring(spec.indexOf(',') + 1)) : 0;
    int n = from.length;
    return switch (spec.split(":")[0]) {
      case "nim" -> amounts.length == 1;
      case "wythoff" -> LongStream.of(amounts).distinct().count() == 1;
      case "moore" -> amounts.length <= k;
      case "exact" -> amounts.length == k;
      case "slow" -> amounts.length == k && LongStream.of(amounts).sum() == k;
      case "circular" ->
          IntStream.range(0, n)
              .anyMatch(
                  start ->
                      IntStream.range(0, k).filter(i -> taken[(start + i) % n] != 0).count()
                          == amounts.length);
      default ->
          amounts.length == 1
              && from[0] * from[1] != 0
              && amounts[0] % from[taken[0] == 0 ? 0 : 1] == 0;
    };
  }

  @ParameterizedTest
  @CsvSource({
    "nim:3, 4",
    "wythoff:3, 4",
    "euclid, 15",
    "euclid:grossman, 15",
    "'moore:4,2', 3",
    "'exact:4,3', 3",
    "'slow:4,2', 2",
    "'circular:6,3', 2",
    "'circular:5,4', 2"
  })
  void optionsAreExactlyTheLegalMoves(String spec, int max) {
    Problem problem = Problems.parse(spec + " --max " + max);
    List<long[]> positions = Problems.positions(problem.space());
    for (long[] from : positions) {
      Set<List<Long>> legal = new HashSet<>();
      for (long[] to : positions) {
        long[] taken =
            IntStream.range(0, from.length).mapToLong(heap -> from[heap] - to[heap]).toArray();
        if (to != from
            && LongStream.of(taken).allMatch(amount -> amount >= 0)
            && isMove(spec, from, taken)) {
          legal.add(Problems.boxed(to));
        }
      }
      Set<List<Long>> listed = new HashSet<>();
      long[] lent = from.clone();
      problem.game().options(lent, option -> listed.add(Problems.boxed(option)));
      assertThat(listed).as(Arrays.toString(from)).isEqualTo(legal);
      assertThat(lent).isEqualTo(from);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "circular:4,2|false",
        "circular:4,3|true",
        "moves:1,2/2,1|true",
        "moves:1,2+/2,1|false",
        "moves:1,0,0/0,1,0|false"
      })
  void symmetryIsWorkedOut(String spec, boolean symmetric) {
    assertThat(((HeapGame) Problems.CATALOGUE.game(spec)).symmetric()).isEqualTo(symmetric);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.137|3|0 1",
        "0.137|6|1+2 3 4",
        "4.0|4|1+3 2+2",
        "grundy|4|1+3",
        "lasker|3|0 1 1+2 2",
        "0.08|8|1+1+4 1+2+3 2+2+2",
        "take:3|5|2 3 4",
        "subtract:1,2,5,9|7|2 5 6",
        "allbut:1,2,5|7|0 1 3 4",
        "allbut:2|3|0 2",
        "divisors|12|10 11 6 8 9",
        "divisors|49|42 48"
      })
  void theOptionsOfOneHeap(String spec, long heap, String expected) {
    List<String> listed = new ArrayList<>();
    StringBuilder parts = new StringBuilder();
    Problems.CATALOGUE
        .game(spec)
        .options(
            new long[] {heap},
            new Options() {
              @Override
              public void addPart(long... part) {
                parts.append(part[0]).append('+');
              }

              @Override
              public void add(long... option) {
                listed.add(parts.toString() + option[0]);
                parts.setLength(0);
              }
            });
    assertThat(listed).containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void aPatternStandsForAFamily() {
    assertThat(GamePattern.of("0.???", false).games())
        .map(Game::spec)
        .hasSize(512)
        .doesNotHaveDuplicates()
        .contains("0.0", "0.6", "0.137");
    assertThat(GamePattern.of("?.7", false).games()).map(Game::spec).containsExactly("0.7", "4.7");
    assertThat(GamePattern.of("subtract:subsets=2", false).games())
        .map(Game::spec)
        .containsExactly("subtract:1", "subtract:2", "subtract:1,2");
  }
}
