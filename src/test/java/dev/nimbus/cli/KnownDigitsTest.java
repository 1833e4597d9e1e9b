package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.testing.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A formula's number is printed only as far as it is known. */
class KnownDigitsTest {
  @TempDir static Path directory;
  private static Path table;

  @BeforeAll
  static void solve() throws IOException {
    table = directory.resolve("table");
    Shell.solve("wythoff --max 9", table);
  }

  private static Run select(String format, String sql) {
    return Shell.run("export --where h0=1 --limit 1 --format " + format, table, "--select", sql);
  }

  @ParameterizedTest
  @CsvSource({
    "exp(39+h0), 235385266837019985.4078999107, 11",
    "exp(30+h0), 29048849665247.4252310857, 11",
    "exp(-100*h0), 3.720075976020835962959695803863E-44, 11",
    "sin(1e9*h0), 0.54584344944869956, 11",
    "sin(pi()*h0/2), 1, 11",
    "ln(2*h0), 0.6931471805599453094172321214, 14"
  })
  void everyDigitIsRight(String sql, BigDecimal truth, int least) {
    String cell = select("csv", sql).succeeded().out().lines().toList().get(1);
    BigDecimal shown = new BigDecimal(cell);
    assertThat(shown).isEqualTo(truth.setScale(shown.scale(), RoundingMode.HALF_EVEN));
    assertThat(shown.precision()).isGreaterThanOrEqualTo(least);
    assertThat(cell).contains(".");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0-h0/3|-0.33333333333333333333",
        "h0/8|0.125",
        "5+pow(10,-25*h0)|5.00000000000000000000",
        "pow(10,21)+h0|1000000000000000000001"
      })
  void anExactNumberIsCutTowardsZero(String sql, String cell) {
    assertThat(select("csv", sql).succeeded().out().lines()).last().isEqualTo(cell);
  }

  @Test
  void aNumberWithNoKnownDigitIsRefused() {
    assertThat(select("csv", "sin(1e18*h0)"))
        .satisfies(run -> assertThat(run.status()).isEqualTo(2))
        .satisfies(run -> assertThat(run.err()).contains("none of its digits"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"exp(39+h0)", "exp(ln(2*h0))", "5+pow(10,-25*h0)"})
  void aBFileTakesNoRoundedNumber(String sql) {
    select("bfile", sql).failed(2, "whole numbers", "about");
  }

  @Test
  void aCounterexampleHasOnlyKnownDigits() {
    assertThat(Shell.run("check --grundy exp(40+h0)", table).out())
        .containsPattern("the formula 2\\.353852668370?2?E\\+17");
  }

  @Test
  void aPlotTakesNoNumberThatIsRougherThanItsCells() {
    Shell.run("plot --y sin(pi()*h0) --out", directory.resolve("rough.svg"), table)
        .failed(2, "too rough to draw");
    Shell.run("plot --y sin(h0) --out", directory.resolve("fine.svg"), table).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "h0/2 in (1, null)|2",
        "h0/2 not in (1, null)|''",
        "(h0/2 in (null, 1)) is null and h0 < 4|0 1 3",
        "nullif(h0, 2)/2 in (1, 1.5, null)|3"
      })
  void inHasThreeValues(String condition, String rows) {
    Run run = Shell.run("export --select h0", table, "--where", "h1 = 0 and " + condition);
    assertThat(String.join(" ", run.succeeded().out().lines().skip(1).toList())).isEqualTo(rows);
  }
}
