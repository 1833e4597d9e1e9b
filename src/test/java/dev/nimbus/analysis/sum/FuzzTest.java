package dev.nimbus.analysis.sum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.nimbus.core.Failure;
import dev.nimbus.testing.Problems;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever is typed gets an answer or a refusal, and soon. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzTest {
  private static final List<String> PIECES =
      List.of(
          "(",
          ")",
          "{",
          "}",
          ",",
          "+",
          "*",
          "w",
          "^",
          ":",
          "\"",
          " ",
          "x",
          "/",
          ".",
          "=",
          "-",
          "?",
          "0",
          "1",
          "7",
          "%s",
          "\n",
          "\u00a0",
          "\u0663",
          "\ud83c\udfb2",
          "2147483648",
          "9223372036854775807",
          "99999999999999999999",
          "nim",
          "table:",
          "start",
          "power=");

  private static String mutated(String text, Random random) {
    StringBuilder changed = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(changed.length() + 1);
      changed.replace(
          at,
          at + random.nextInt(3),
          random.nextInt(4) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
    }
    return changed.toString();
  }

  /** Whether it was accepted. */
  private static boolean survives(String input, ThrowingCallable work) {
    Throwable thrown = catchThrowable(work);
    if (thrown != null) {
      assertThat(thrown)
          .as(input)
          .isInstanceOfSatisfying(
              Failure.class,
              failure -> assertThat(failure.kind()).as(input).isEqualTo(Failure.Kind.REFUSED));
    }
    return thrown == null;
  }

  @Test
  void specs() {
    Random random = new Random(1);
    int accepted = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      String spec =
          mutated(
              Problems.CATALOGUE
                  .entries()
                  .get(trial % Problems.CATALOGUE.entries().size())
                  .example(),
              random);
      if (survives(spec, () -> Problems.CATALOGUE.builtIn(spec))) {
        String canonical = Problems.CATALOGUE.builtIn(spec).spec();
        assertThat(Problems.CATALOGUE.builtIn(canonical).spec()).isEqualTo(canonical);
        accepted++;
      }
    }
    assertThat(accepted).isGreaterThan(500);
  }

  @Test
  void expressions() throws IOException {
    List<String> seeds =
        List.of(
            "nim(3,5,6) + *4",
            "{*1,{*1},*2 + *3}",
            "*(w^2*3+w+4) + *w",
            "kayles(9) + take:4(23)",
            "slow:2,1(1,2)",
            "chomp:2x2(start)",
            "cram:2x2(../..)",
            "{nim(w,1),{}} + 0");
    Random random = new Random(2);
    Calculator calculator = SumTest.calculator(false);
    int accepted = 0;
    for (int trial = 0; trial < 3000; trial++) {
      String expression = mutated(seeds.get(trial % seeds.size()), random);
      if (survives(expression, () -> calculator.evaluate(expression).winningMoves(3))) {
        Sum sum = calculator.evaluate(expression);
        assertThat(calculator.evaluate(sum.text()).value()).as(expression).isEqualTo(sum.value());
        accepted++;
      }
    }
    assertThat(accepted).isGreaterThan(100);
  }
}
