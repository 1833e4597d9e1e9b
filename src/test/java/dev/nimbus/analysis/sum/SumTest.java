package dev.nimbus.analysis.sum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Measure;
import dev.nimbus.engine.term.Ordinal;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Sequences;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SumTest {
  private static final String S = "{{*1,{*1},*2},{*2,{*1,{*1},*2}},{{*1},{{*1}},{*1,{*1},*2}}}";

  private final Calculator normal = calculator(false);

  static Calculator calculator(boolean misere) {
    return new Calculator(
        Problems.CATALOGUE, misere, false, Duration.ofSeconds(60), Problems.searches(1));
  }

  private List<String> winningMoves(String expression) throws IOException {
    Sum.Moves moves = normal.evaluate(expression).winningMoves(100);
    assertThat(moves.complete()).isTrue();
    return moves.sums().stream().map(Sum::text).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nim(3,5,6) | *0",
        "nim(1,2,3) | *0",
        "nim(1,2,4) | *7",
        "take:4(23) | *3",
        "euclid(1,1) | *1",
        "euclid:grossman(1,1) | *0",
        "{*0,*1} | *2",
        "{} | *0",
        S + " | *1",
        S + " + {{*1}} | *0",
        "kayles(1000000000000) | *1",
        "*(w+3) + *w + *3 | *0",
        "*(w^2*3+w+4) + *(w^2+w+1) | *(w^2*2+5)",
        "{*w,*0} | *1",
        "NIM ( 100000000000000000000 , 1 ) | *100000000000000000001",
        "take:100000(1000010000007) | *7",
        "cram:4x5(start) | *2",
        "wythoff(100,200) | *253"
      })
  void values(String expression, String value) throws IOException {
    assertThat(normal.evaluate(expression).nimber()).contains(value);
  }

  @Test
  void winningMovesArePositionsOfTheOriginalGames() throws IOException {
    assertThat(winningMoves("nim(1,2,4)")).containsExactly("nim(1,2,3)");
    assertThat(winningMoves("subtract:2,3(4)")).containsExactly("subtract:2,3(1)");
    assertThat(winningMoves("*(w*2+1) + *w")).containsExactly("*w + *w");
    assertThat(winningMoves("nim(3,5,6)")).isEmpty();
    assertThat(normal.evaluate("nim(1,1,1,1,1)").winningMoves(4).complete()).isFalse();
  }

  @Test
  void randomSumsAgreeWithASearchOfTheCombinedGame() throws IOException {
    Random random = new Random(8);
    for (int trial = 0; trial < 300; trial++) {
      boolean misere = trial % 3 == 0;
      CombinedGame game = misere ? CombinedGame.randomMisere(random) : CombinedGame.random(random);
      Sum sum = calculator(misere).evaluate(game.text());
      assertThat(sum.value()).as(game.text()).contains(Ordinal.of(game.value(misere)));
      assertThat(
              sum.winningMoves(10_000).sums().stream()
                  .map(move -> CombinedGame.key(move.text()))
                  .distinct())
          .as(game.text())
          .containsExactlyInAnyOrderElementsOf(game.winningMoves(misere));
    }
  }

  /** The reference knows nothing of periods. */
  @ParameterizedTest
  @ValueSource(strings = {"kayles", "0.07", "subtract:2,5,7", "allbut:2,3", "allbut:1,4,6"})
  void aHeapBeyondItsProofAgreesWithTheRules(String spec) throws IOException {
    long[] plain =
        Sequences.plain(
            new SequenceSpec(
                SequenceSpec.single(Problems.CATALOGUE.game(spec)), Measure.GRUNDY, false),
            12_000);
    assertThat(normal.evaluate(spec + "(1000000000000000000000)").terms().get(0).proof())
        .isPresent();
    for (int heap = 11_900; heap < plain.length; heap += 7) {
      Sum sum = normal.evaluate("%s(%d)".formatted(spec, heap));
      assertThat(sum.terms().get(0).proof()).isPresent();
      assertThat(sum.value()).contains(Ordinal.of(plain[heap]));
      List<Sum> moves = sum.winningMoves(Integer.MAX_VALUE).sums();
      assertThat(moves.stream().map(move -> CombinedGame.key(move.text())).distinct())
          .containsExactlyInAnyOrderElementsOf(
              CombinedGame.of(spec, heap).movesTo(position -> plain[(int) position[0]]));
    }
  }

  @Test
  void aHugeHeapHasWinningMovesThatTakeLegalAmounts() throws IOException {
    BigInteger heap = BigInteger.TEN.pow(30);
    List<Sum> moves = normal.evaluate("kayles(" + heap + ")").winningMoves(20).sums();
    assertThat(moves).hasSize(20);
    for (Sum move : moves) {
      assertThat(normal.evaluate(move.text()).outcome().letter()).isEqualTo("P");
      assertThat(
              move.terms().stream()
                  .map(term -> new BigInteger(term.text().replaceAll(".*\\(|\\)", "")))
                  .reduce(heap, BigInteger::subtract)
                  .intValueExact())
          .isBetween(1, 2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nim(1,2 | column 8",
        "nim(1) + + *2 | column 10",
        "*(w+w^2) | must descend",
        "*(w^w) | below w^w",
        "{*1,} | column 5",
        "*2 + wythof(1,2) | column 6: unknown game",
        "wythoff(1) | 2 heaps",
        "grundy(1000000000000) | no theorem",
        "angel:3x3(start) | partizan",
        "nim:3(1,2) | 2 heaps",
        "euclid(1,9000000) | too many positions",
        "chomp:30x30(start) | too many positions"
      })
  void whatIsRefusedIsExplained(String expression, String cause) {
    assertThatThrownBy(() -> normal.evaluate(expression))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(cause);
  }

  @Test
  void anyMisereSumHasTheOutcomeAndTheMovesOfAPlainSearch() {
    Random random = new Random(22);
    for (int trial = 0; trial < 80; trial++) {
      CombinedGame game = CombinedGame.random(random);
      Sum sum = calculator(true).evaluate(game.text());
      assertThat(sum.outcome().letter())
          .as(game.text())
          .isEqualTo(game.value(true) == 0 ? "P" : "N");
      assertThat(
              sum.winningMoves(1000).sums().stream()
                  .map(move -> CombinedGame.key(move.text()))
                  .distinct())
          .as(game.text())
          .containsExactlyInAnyOrderElementsOf(game.winningMoves(true));
    }
  }

  @Test
  void setsNestTenThousandDeep() throws IOException {
    String deepest = "{".repeat(10_000) + "*1" + "}".repeat(10_000);
    Sum sum = normal.evaluate(deepest);
    assertThat(sum.value()).contains(Ordinal.ONE);
    assertThat(sum.winningMoves(1).sums().get(0).text())
        .isEqualTo(deepest.substring(1, deepest.length() - 1));
    assertThatThrownBy(() -> normal.evaluate("{" + deepest + "}"))
        .hasMessageContaining("column 10001", "10,000 deep");
  }
}
