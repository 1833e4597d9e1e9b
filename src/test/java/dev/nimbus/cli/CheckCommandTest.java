package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Reference;
import dev.nimbus.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  @TempDir static Path nim;
  @TempDir Path table;

  @BeforeAll
  static void solveNim() throws IOException {
    Shell.solve("nim:3 --max 20 --block-size 3000", nim);
  }

  private static Run check(Path table, Object... options) {
    return Shell.run("check --json", Stream.concat(Stream.of(table), Stream.of(options)).toArray());
  }

  private static void holds(Run run, long checked) throws IOException {
    assertThat(run.succeeded().json().path("holds").asBoolean()).isTrue();
    assertThat(run.json().path("checked").asLong()).isEqualTo(checked);
    assertThat(run.json().path("counterexample").isNull()).isTrue();
  }

  @Test
  void boutonsTheorem() throws IOException {
    holds(check(nim, "--p-iff", "(h0 ^ h1 ^ h2) = 0"), 21 * 21 * 21);
    holds(check(nim, "--grundy", "(H0 ^ h1 ^ h2) << 40 >> 40"), 21 * 21 * 21);
    holds(check(nim, "--grundy", "h2 * 1.0", "--where", "h0 = h1 and h2 between 1 and 4"), 21 * 4);
  }

  @Test
  void aConditionGuardsADivisionThatIsRepeated() throws IOException {
    holds(
        check(
            nim,
            "--grundy",
            "h0 ^ h1",
            "--where",
            "h2 = 0 and h0 > 0 and 20 div h0 between 5 and 9 and 20 div h0 > 0"),
        2 * 21);
  }

  @Test
  void noVerdictDependsOnRounding() throws IOException {
    Shell.solve("nim:2 --max 63", table);
    holds(check(table, "--grundy", "(h0^h1)/49*49"), 64 * 64);
    Run odd = check(table, "--p-iff", "h0=h1 and pow(3,h0)%2=0", "--where", "h0>=34");
    assertThat(odd.status()).isEqualTo(1);
    assertThat(odd.json().path("counterexample").asText()).isEqualTo("34,34");
    assertThat(check(table, "--grundy", "(h0^h1) + 1e-30").json().path("violations").asInt())
        .isEqualTo(64 * 64);
    assertThat(check(table, "--grundy", "h0 + 1/4").json().path("formula_gives").asText())
        .isEqualTo("0.25");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(1 + sqrt(5)) / 2 * (1 + sqrt(5)) / 2 * h0 = (3 + sqrt(5)) / 2 * h0",
        "floor(sqrt(h0 * h0)) = h0 and sqrt(8) = 2 * sqrt(2) and pow(h0 * h0, 0.5) = h0",
        "floor(log2(1 << h0)) = h0 and ceil(log10(pow(10, h0))) = h0 and cbrt(-h0 * h0 * h0) = -h0",
        "pow(2, 60 + h0) + 1 > pow(2, 60 + h0) and cast(9007199254740993 as double) % 2 = 1",
        "0.1D + 0.2D = 0.3D and h0 / 10 in (-1, h0 * 0.1)",
        "round(h0 + 0.5) = h0 + 1 and bround(h0 + 0.5) = h0 + h0 % 2 and round(-1 / 8, 2) = -0.13",
        "cast(-7 / 2 as int) = -3 and -7.5 % 2 = -1.5 and pmod(-7.5, 2) = 0.5 and 7.5 div 2 = 3",
        "coalesce(try_divide(h0, 0), ln(0), 0.5) = 0.5 and greatest(ln(0), h0 / 2, -1) = h0 / 2",
        "if(h0 = 0, 0, h0 / h0) <= 1 and cast(2 / 3 as decimal(5, 2)) = 0.67",
        "exists(sequence(0, 20), n -> n / 3 * 3 = h0) and floor(h0 * pi()) >= 3 * h0",
        "sin(0) = 0 and cos(0) = 1 and abs(sin(h0 + 1)) > 0 and exp(0) = 1 and floor(exp(1)) = 2"
      })
  void fractionsAndRootsAreExact(String truth) throws IOException {
    holds(check(nim, "--grundy", "if(" + truth + ", h0, -1)", "--where", "h1 = 0 and h2 = 0"), 21);
  }

  /** Wythoff, "A modification of the game of Nim" (1907). */
  @Test
  void theGoldenRatioIsExactAtAnySize() throws IOException {
    Shell.solve("wythoff --max 300 --p-only", table);
    holds(check(table, "--p-iff", "least(h0,h1) = floor(abs(h0-h1) * (1+sqrt(5))/2)"), 301 * 301);
    holds(
        check(table, "--p-iff", "least(h0,h1) = floor(abs(h0-h1) * 1.6180339887498949)"),
        301 * 301);
    // Fibonacci numbers 88 to 90, at which the product is within 10^-18 of a whole number.
    String floors =
        "floor(1100087778366101931 * (1+sqrt(5))/2) = 1779979416004714188 and floor(1779979416004714189 * (1+sqrt(5))/2) = 2880067194370816120";
    holds(check(table, "--p-iff", floors, "--where", "h0 + h1 = 0"), 1);
  }

  @Test
  void grossmansValues() throws IOException {
    Shell.solve("euclid:grossman --max 60", table);
    holds(check(table, "--grundy", "abs(h0*h0 - h1*h1) div (h0*h1)"), 3600);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --p-only", " --sorted --p-only", " --sorted"})
  void theNimSumFailsInBothDirectionsOnWythoffsGame(String options) throws IOException {
    String problem = "wythoff:3 --max 15" + options;
    Shell.solve(problem + " --block-size 600", table);
    Set<List<Long>> losses = Set.copyOf(Reference.rows(Problems.parse(problem), Part.P_POSITIONS));
    List<long[]> wrong =
        Problems.positions(Problems.parse(problem).space()).stream()
            .filter(at -> ((at[0] ^ at[1] ^ at[2]) == 0) != losses.contains(Problems.boxed(at)))
            .toList();

    Run run = check(table, "--p-iff", "(h0 ^ h1 ^ h2) = 0");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().path("violations").asInt()).isEqualTo(wrong.size());
    assertThat(run.json().path("counterexample").asText()).isEqualTo("0,1,1");
    assertThat(check(table, "--p-iff", "false").json().path("violations").asInt())
        .isEqualTo(losses.size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "--grundy | h0 div h1 | Division by zero",
        "--grundy | h0 * 9223372036854775807 | overflow",
        "--grundy | h0 << 60 | overflow",
        "--grundy | shiftright(h0, 64) | 0 to 62",
        "--p-iff | nullif(h0, 7) >= 0 | 7,0,0",
        "--grundy | 1 << 0.9 | bad formula",
        "--grundy | sqrt(-1 - h0) | NaN",
        "--p-iff | h0 = h1 and sqrt(h0 - 100) > 5 | at position 0,0,0",
        "--p-iff | exp(1000 + h0) > 5 | Infinity",
        "--p-iff | pow(h0, -1) > 5 | Infinity",
        "--p-iff | cast('NaN' as double) > h0 | not a finite number",
        "--p-iff | h0 / (h1 - h1) > 1 | Division by zero",
        "--grundy | floor(ln(h0 + 8) / ln(2)) | too close to call",
        "--p-iff | sinh(h0) > 0 | SINH cannot be worked out exactly",
        "--p-iff | h3 = 0 | h0, h1, h2",
        "--p-iff | h0 + 1 | true or false",
        "--grundy | sum(h0) | one position alone",
        "--grundy | rand() | one position alone",
        "--grundy | (select 1) | one position alone",
        "--p-iff | true; drop table t | bad formula"
      })
  void aFormulaWithNoValueIsAnError(String option, String formula, String cause) {
    check(nim, option, formula, "--partitions", 1).failed(2, cause);
  }

  @Test
  void nothingTestedIsNoPass() {
    check(nim, "--p-iff", "true", "--where", "h0 > 99").failed(2, "nothing was tested");
    check(nim).failed(2, "--p-iff");
  }

  @Test
  void graphsAndSidesHaveTextColumns() throws IOException {
    Path edges = Files.writeString(table.resolve("edges.csv"), "a,b\nb,it's\nz,it's\n");
    Shell.solve("graph:" + edges, table.resolve("graph"));
    holds(check(table.resolve("graph"), "--p-iff", "vertex in ('a', \"it's\")"), 4);
    assertThat(
            check(table.resolve("graph"), "--grundy", "0").json().path("counterexample").asText())
        .isEqualTo("b");

    Shell.solve("angel:2x2 --winner devil", table.resolve("angel"));
    holds(check(table.resolve("angel"), "--p-iff", "to_move = 'devil'"), 64);
    check(table.resolve("angel"), "--grundy", "0").failed(2, "needs values");
  }
}
