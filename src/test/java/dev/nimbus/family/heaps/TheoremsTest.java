package dev.nimbus.family.heaps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Totals;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables against what is known. The solver uses none of these formulas. */
class TheoremsTest {
  @TempDir Path directory;

  private List<List<Long>> solve(String line, Part part) throws IOException {
    return Tables.rows(Tables.write(Problems.plan(line, 5000), directory), part);
  }

  private static List<List<Long>> where(String line, Predicate<long[]> rule) {
    return Problems.positions(Problems.parse(line).space()).stream()
        .filter(rule)
        .map(Problems::boxed)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nim:3 --max 40", "nim:2 --max 1,70000", "nim:7 --max 9 --sorted"})
  void boutonsNimSum(String line) throws IOException {
    List<List<Long>> rows = solve(line, Part.VALUES);
    assertThat(rows).hasSize((int) Problems.parse(line).space().size());
    assertThat(rows).allMatch(row -> row.stream().reduce(0L, (a, b) -> a ^ b) == 0);
  }

  @Test
  void boutonsMisereRule() throws IOException {
    String line = "nim:4 --max 9 --misere --p-only";
    assertThat(solve(line, Part.P_POSITIONS))
        .isEqualTo(
            where(
                line,
                h ->
                    (h[0] ^ h[1] ^ h[2] ^ h[3])
                        == (LongStream.of(h).allMatch(n -> n <= 1) ? 1 : 0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--max 300", "--max 30000 --p-only"})
  void wythoffsGoldenRatioPairs(String options) throws IOException {
    long max = Long.parseLong(options.split(" ")[1]);
    Set<List<Long>> pairs = new HashSet<>();
    for (long n = 0; timesPhi(n) + n <= max; n++) {
      pairs.add(List.of(timesPhi(n), timesPhi(n) + n));
      pairs.add(List.of(timesPhi(n) + n, timesPhi(n)));
    }
    assertThat(new HashSet<>(solve("wythoff " + options, Part.P_POSITIONS))).isEqualTo(pairs);
  }

  private static long timesPhi(long n) {
    return (n + BigInteger.valueOf(5 * n * n).sqrt().longValue()) / 2;
  }

  @ParameterizedTest
  @CsvSource({
    "'moore:4,2 --max 15', 3",
    "'moore:5,3 --max 9 --p-only', 4",
    "'moore:3,2 --max 70 --p-only', 3"
  })
  void mooresCriterion(String line, int modulus) throws IOException {
    assertThat(solve(line, Part.P_POSITIONS))
        .isEqualTo(
            where(
                line,
                heaps ->
                    IntStream.range(0, 8)
                        .allMatch(
                            bit ->
                                LongStream.of(heaps).map(n -> n >> bit & 1).sum() % modulus == 0)));
  }

  @Test
  void euclidsGoldenRatioRule() throws IOException {
    // Equal heaps win by emptying one, but in Grossman's game they have no move.
    assertThat(solve("euclid --max 150", Part.P_POSITIONS))
        .isEqualTo(
            where("euclid --max 150", h -> h[0] * h[1] == 0 || (h[0] != h[1] && ratioBelowPhi(h))));
    assertThat(solve("euclid:grossman --max 150", Part.P_POSITIONS))
        .isEqualTo(where("euclid:grossman --max 150", TheoremsTest::ratioBelowPhi));
  }

  private static boolean ratioBelowPhi(long[] h) {
    return Math.abs(h[0] * h[0] - h[1] * h[1]) < h[0] * h[1];
  }

  /** Totals that an independent brute-force program computed from the rules for this project. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nim:3 --max 15                        |  4096 |  256 |  30720 | 72396
          nim:3 --max 15 --misere               |  4096 |  256 |  30720 | 68476
          nim:4 --max 7                         |  4096 |  512 |  14336 | 48928
          wythoff --max 63                      |  4096 |   49 | 160262 | 63707
          wythoff --max 63 --misere             |  4096 |   49 | 160262 | 67433
          wythoff:3 --max 15                    |  4096 |  169 |  47118 | 31125
          euclid --max 60                       |  3721 | 1459 |  12168 | 13554
          euclid:grossman --max 60              |  3600 | 1398 |  11748 | 13494
          moore:4,2 --max 7                     |  4096 |  125 |  47902 | 27915
          exact:4,2 --max 7                     |  4096 |  120 |  24654 | 13328
          slow:4,3 --max 9                      | 10000 | 3464 |  11076 | 42726
          slow:4,3 --max 9 --misere             | 10000 | 3488 |  10990 | 40802
          circular:5,2 --max 5                  |  7776 |  181 |  78190 | 68695
          moves:1,0+/0,1+/1,1+/2,1/1,2 --max 50 |  2601 |   39 |  81375 | 27150
          moves:2,1/3,5/2,2 --max 60            |  3721 | 1502 |   3028 | 36819
          """)
  void referenceTotals(String line, long positions, long losses, long grundySum, long remotenessSum)
      throws IOException {
    Totals totals = totals(line + " --remoteness", 500);
    assertThat(
            List.of(
                totals.values(),
                totals.pPositions(),
                totals.grundySum().longValue(),
                totals.remotenessSum().longValue()))
        .containsExactly(positions, losses, grundySum, remotenessSum);
    assertThat(totals(line + " --p-only", 50).pPositionsDigest())
        .isEqualTo(totals.pPositionsDigest());
  }

  /** From the programs in src/bench/baselines. */
  @Test
  void baselineTotals() throws IOException {
    Totals wythoff = totals("wythoff --max 1023", 100_000);
    assertThat(wythoff.pPositions()).isEqualTo(783);
    assertThat(wythoff.grundySum()).isEqualTo(669_469_906);
    assertThat(totals("wythoff:3 --max 255 --p-only", 10_000).pPositions()).isEqualTo(47_101);
  }

  private Totals totals(String line, long blockSize) throws IOException {
    return Manifest.read(Tables.write(Problems.plan(line, blockSize), directory).table().folder())
        .totals();
  }
}
