package dev.nimbus.analysis.formula;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.read.BatchCells;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaSourceTest {
  private static final List<Column> COLUMNS = List.of(Column.number("x"), Column.number("y"));
  private static final List<String> NUMBERS =
      List.of(
          "(# + #)",
          "(# - #)",
          "(# * #)",
          "(# / #)",
          "(# % #)",
          "pmod(#, #)",
          "(# div #)",
          "(- #)",
          "abs(#)",
          "floor(#)",
          "ceil(#)",
          "(# ^ #)",
          "(# & #)",
          "(# | #)",
          "(# << #)",
          "(# >> #)",
          "least(#, #)",
          "greatest(#, #, #)",
          "if(?, #, #)",
          "case when ? then # when ? then # else # end",
          "cast(# as int)",
          "cast(# as bigint)",
          "isqrt(#)",
          "floor_phi(#)",
          "v2(#)",
          "try_add(#, #)",
          "try_divide(#, #)",
          "try_cast(# as int)",
          "try_mod(#, #)",
          "cast(# as decimal(9, 1))",
          "cast(? as int)");
  private static final List<String> TRUTHS =
      List.of(
          "(# = #)",
          "(# < #)",
          "(# <= #)",
          "(# > #)",
          "(# != #)",
          "(# in (#, #))",
          "(? and ?)",
          "(? or ?)",
          "(not ?)",
          "(# is null)",
          "(# is not null)",
          "(# between # and #)",
          "(? = ?)",
          "cast(# as boolean)");
  private static final List<String> LEAVES =
      List.of("x", "y", "x", "y", "0", "1", "2", "-3", "2.5", "2147483647", "4611686018427387904");
  private static final long[] VALUES = {
    0, 1, 2, 3, 7, 12, 63, 1000, 1L << 31, 1L << 53, Long.MAX_VALUE
  };

  private final Random random = new Random(5);

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String formula(boolean isTruth, int depth) {
    String pattern =
        isTruth
            ? pick(depth <= 0 ? TRUTHS.subList(0, 5) : TRUTHS)
            : pick(depth <= 0 ? LEAVES : NUMBERS);
    return Pattern.compile("[#?]")
        .matcher(pattern)
        .replaceAll(gap -> formula(gap.group().equals("?"), depth - 1 - random.nextInt(2)));
  }

  @Test
  void whateverABatchGivesIsWhatCatalystGives() {
    int compared = 0;
    for (int round = 0; round < 250; round++) {
      String sql = formula(round % 3 == 0, 1 + round % 4);
      Formula formula;
      try {
        formula = Formula.parse(Setting.SELECT, sql, COLUMNS, Formula.Result.CELL);
      } catch (Failure mistyped) {
        continue;
      }
      BatchFormula batch = FormulaSource.compile(formula.expression(), COLUMNS).orElse(null);
      compared += batch == null ? 0 : compare(sql, formula, batch);
    }
    assertThat(compared).isGreaterThan(3000);
  }

  private static int compare(String sql, Formula formula, BatchFormula batch) {
    Formula.Evaluator exact = formula.evaluator();
    RowBuffer buffer = new RowBuffer(COLUMNS);
    int compared = 0;
    for (int pair = 0; pair < VALUES.length * VALUES.length; pair++) {
      long[][] row = {{VALUES[pair / VALUES.length]}, {VALUES[pair % VALUES.length]}};
      long[] top = {0};
      long[] bottom = {1};
      if (batch.evaluate(row, 1, top, bottom)) {
        Object cell = exact.cell(buffer.of(new long[0], new BatchCells(COLUMNS, row, 0)));
        BigDecimal expected =
            cell instanceof KnownDigits digits
                ? digits.number()
                : new BigDecimal(cell instanceof Boolean truth ? (truth ? "1" : "0") : "" + cell);
        assertThat(
                BigDecimal.valueOf(top[0])
                    .divide(BigDecimal.valueOf(bottom[0]), 20, RoundingMode.DOWN))
            .as("%s at %s", sql, Arrays.deepToString(row))
            .isEqualByComparingTo(expected);
        compared++;
      }
    }
    return compared;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x ^ y",
        "y / x",
        "floor_phi(x) = y",
        "(x + y) % 3 = 0 and x << 1 < y",
        "x in (1, 2)"
      })
  void usualFormulasAreCompiled(String sql) {
    Formula formula = Formula.parse(Setting.SELECT, sql, COLUMNS, Formula.Result.CELL);
    assertThat(FormulaSource.compile(formula.expression(), COLUMNS)).isPresent();
  }
}
