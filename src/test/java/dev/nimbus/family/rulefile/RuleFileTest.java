package dev.nimbus.family.rulefile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.cli.Shell;
import dev.nimbus.engine.model.Method;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.recurrence.RecurrenceMethod;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Forgery;
import dev.nimbus.testing.MethodId;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rule files as users meet them. */
class RuleFileTest {
  @TempDir Path directory;

  private static String game(String file) {
    boolean isShipped = Files.exists(Path.of("jobs", file.split(",")[0]));
    return "rules:" + (isShipped ? "jobs/" : "src/test/resources/games/") + file;
  }

  /** A semicolon stands for a line end. */
  private String written(String text) throws IOException {
    return "rules:" + Files.writeString(directory.resolve("g.game"), text.replace(';', '\n'));
  }

  private JsonNode solve(String line) throws IOException {
    return Shell.run("solve " + line + " --overwrite --json --out", directory.resolve("table"))
        .succeeded()
        .json();
  }

  private Run onTable(String command, Object... more) {
    return Shell.run(command + " " + directory.resolve("table"), more);
  }

  /** The totals are from a brute force, which was written apart from Nimbus. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          st-wythoff.game,s=2,t=2  | --max 40   | 1681  | 19   | 62884  | []
          st-wythoff.game,s=3,t=1  | --max 40   | 1681  | 17   | 64002  | []
          near-wythoff.game        | --max 40   | 1681  | 25   | 56166  | []
          terminal-wythoff.game    | --max 100  | 10201 | 80   | 636462 | []
          wythoff-pass.game        | --max 60   | 7442  | 94   | 278579 | []
          nim-pass.game            | --max 15   | 8192  | 472  | 68609  | []
          fibonacci.game           | --max 200  | 40401 | 1257 | 356885 | []
          delete.game              | --max 100  | 10201 | 2601 | 24563  | []
          mem0.game                | --max 100  | 10201 | 168  | 250888 | []
          maximum.game,d=3         | --max 1000 | 1001  | 16   | 99917  | []
          chocolate.game           | --max 150  | 3876  | 1    | 385218 | []
          triangular.game,n=40,c=1 | ''         | 861   | 9    | 21178  | []
          chomp4.game              | --max 20   | 10625 | 432  | 179717 | []
          euclid.game              | --max 100  | 10201 | 3959 | 38364  | [4]
          kayles.game              | --max 90   | 91    | 1    | 336    | [3]
          """)
  void knownTotals(
      String file, String options, long positions, long losses, long sum, String listed)
      throws IOException {
    JsonNode table = solve(game(file) + " " + options + " --block-size 2500");

    assertThat(
            Stream.of("positions", "p_positions", "grundy_sum")
                .map(key -> table.path(key).asLong()))
        .containsExactly(positions, losses, sum);
    assertThat(onTable("verify", "--samples=8").succeeded().out()).startsWith("valid");
    assertThat(Shell.run("plan --json " + game(file) + " " + options).json().path("listed_moves"))
        .hasToString(listed);
  }

  /** Sets of many words and groups, windows across blocks, and pages that are fetched. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          heaps x, y;symmetric;move x - k, y for k where k >= 1;move x - k, y - k for k where k >= 1 | wythoff --max 2,9000 | 3000
          heaps n <= 20000;move n - k for k where 1 <= k <= 5000 | take:5000 --max 20000 | 4000
          heaps x, y;symmetric;move x - k*y, y for k where k >= 1 and y >= 1 | euclid --max 600 | 100000
          heaps x, y, z;symmetric;move x - k, y - l, z for k, l where k + l >= 1 | moore:3,2 --max 3,4,300 | 1500
          """)
  void longLinesAgreeWithOtherKernels(String rules, String builtIn, long blockSize)
      throws IOException {
    JsonNode expected = solve(builtIn);
    Problem problem = Problems.parse(written(rules) + builtIn.substring(builtIn.indexOf(' ')));
    RecurrenceMethod known = (RecurrenceMethod) MethodId.RECURRENCE.in(problem);
    Method method = new RecurrenceMethod(known.compilation(), false, true);
    long[] shape =
        method.shapes(problem, 0).stream()
            .filter(each -> problem.space().tiling(each).largestBlock() <= blockSize)
            .findFirst()
            .orElseThrow();

    BlockTable table = Tables.write(new Plan(problem, method, shape), directory.resolve("own"));

    assertThat(Manifest.read(table.table().folder()).digest())
        .isEqualTo(expected.path("digest").asText());
    assertThat(Tables.check(table)).isEqualTo(Manifest.read(table.table().folder()).totals());
  }

  /** G(2n) = n, and G(2n + 1) = G(n). */
  @Test
  void maximumNimIsFractalAndGoesOnFromAShorterTable() throws IOException {
    Path table = directory.resolve("table");
    Shell.run("solve " + game("maximum.game") + " --max 9000 --out", table).succeeded();
    Shell.run("solve " + game("maximum.game") + " --max 600000 --out", table).succeeded();

    List<List<Long>> rows = Tables.rows(Tables.open(table), Part.VALUES);
    assertThat(rows)
        .hasSize(600_001)
        .allMatch(
            row ->
                row.get(1)
                    .equals(
                        row.get(0) % 2 == 0
                            ? (Long) (row.get(0) / 2)
                            : rows.get((int) (row.get(0) / 2)).get(1)));
    onTable("verify", "--samples=2").succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          heaps x;move x - k where k >= 1                      # 2, column 10 # k is not declared
          parameters s = 2;heaps x;move x - sk for k           # 3, column 10 # write a product with *
          heaps x, y;move x - 1, y for k where k >= 1          # 2, column 19 # the choice k has no bound
          heaps x, y;move x - k*y, y for k where k >= 1        # 2, column 21 # the choice k has no bound
          heaps x;move x/2 where x >= 1                        # 2, column 7  # at position 1, 1/2 is a fraction
          heaps n;move n - n/k for k where 1 <= k <= n         # 2, column 8  # at position 3, 3/2 is a fraction
          heaps x;move x - k for k                             # 2, column 1  # from 0 to 0
          heaps x, y;move x - 1, y + 1;move x + 1, y - 1       # 3, column 1  # from 1,0 to 0,1 to 1,0
          heaps x;move x + 1                                   # 2, column 1  # the move from 0 to 1
          heaps x, y;move x % y, y where y >= 1                # 2, column 1  # play does not end
          heaps n;rank 50 - n;move n - 1                       # 3, column 1  # does not lower the rank
          heaps x, y;symmetric;move x - 1, x - 1 where x*y = 0 and x > 2 # 3, column 1 # in a line 'rank'
          heaps x;move x - 1 where pow(x, 40) > 3              # 2, column 18 # at position 3, a number overflows
          heaps x;move x - 99999999999999999999                # 2, column 10 # overflows 64 bits
          heaps x, y;move x - 1, y where x % y = 0             # 2, column 23 # divides by 0
          heaps x, y;move x - 1, y + 2                         # 2, column 1  # the move to 0,21 leaves the bounds
          heaps x, y;positions where x <= y;move x, y - 1      # 3, column 1  # 1,0 leads to no position
          heaps x, p <= 1;move x - 1, p + 1                    # 2, column 1  # leads to no position
          heaps x;move x - k^2 for k where k >= 1              # 2, column 11 # pow(a, b) or xor(a, b)
          heaps x;move x - k² for k where k >= 1               # 2, column 11 # pow(k, 2)
          heaps x;move x - k for k where 1 <= k <= x/2k        # 2, column 36 # write the brackets
          heaps x, y;move x - 1                                # 2, column 1  # leaves 1 heap
          heaps x, y;move x - 1,000                            # 2, column 12 # begins with 0
          heaps x;move x - k for k where k                     # 2, column 24 # a condition
          heaps x;move x - k for k where k >= 1, k <= 3        # 2, column 30 # join conditions with and
          heaps x;move x - x for x                             # 2, column 16 # declared twice
          heaps x, Grundy;move x - 1, 0                        # 1, column 10 # two columns
          heaps x;moves x - 1                                  # 2, column 1  # a line begins with
          heaps x;move x -                                     # 2, column 9  # a number is missing
          heaps x                                              # 1, column 8  # a line such as 'move
          """)
  void aMistakeHasItsPlaceAndCause(String rules, String place, String cause) throws IOException {
    Path table = directory.resolve("table");

    Shell.run("solve --max 20 --out", table, written(rules))
        .failed(2, "g.game", "line " + place + ":", cause);

    assertThat(table).doesNotExist();
  }

  @Test
  void whatPassesALimitIsRefused() throws IOException {
    String conditions =
        IntStream.rangeClosed(3, 14)
            .mapToObj(m -> "x % " + (2 * m + 1) + " != 2")
            .collect(Collectors.joining(" and "));
    Shell.run("plan --max 9", written("heaps x;move x - 1 where " + conditions))
        .failed(2, "line 2", "more than 512 pieces");
    Shell.run("plan --max 9", written("heaps x;move x - " + "(".repeat(5000) + "1"))
        .failed(2, "line 2", "too long");
    Shell.run(
            "plan --max 4000000000",
            written("heaps x, y;positions where x != y;move x - 2, y where y > x"))
        .failed(2, "too many to count");
  }

  @Test
  void aMistakeFarIntoTheTableIsNamedByTheKernel() throws IOException {
    String rules = written("heaps x, y;move x - 1, y;move x, y - 1 + floor(x*y/2000) where y > 0");
    Shell.run("solve --max 50 --out", directory.resolve("table"), rules)
        .failed(2, "line 3", "at position 40,50");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\ufeffheaps n, m\r\nmove (n − 2k, m) for k\r\n  where 1 ≤ k ≤ |m − 3|\r\n",
        "# a remark\rHeaps n,m\r\rMOVE n-2·k,m FOR k WHERE k≥1 ∧ ¬(k>max(m-3,3-m)) # more",
        "heaps\u00a0𝑛, 𝑚\nmove 𝑛 – 2(𝑘 + 1), 𝑚 for 𝑘 where 𝑘 + 0.5 < abs(𝑚 - 3)",
        "heaps n, m\nmove v, m for v where (n - v) mod 2 == 0 and 1 ⩽ ⌈(n - v)/2⌉ ⩽ abs(m - 3)"
      })
  void aFileAsPeopleTypeItIsTheSameGame(String typed) throws IOException {
    JsonNode clean =
        solve(written("heaps n, m;move n - 2*k, m for k where 1 <= k <= abs(m - 3)") + " --max 12");
    for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
      Path file = Files.writeString(directory.resolve("typed.GAME"), typed, charset);
      assertThat(solve("rules:" + file + " --max 12").path("digest"))
          .isEqualTo(clean.path("digest"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          move n - k for k where k = 1 or 3 <= k <= 4                         | subtract:1,3,4
          move v for v where v < n and n - v != 2 and n - v != 3              | allbut:2,3
          move a plus n - 2 - a for a                                         | 0.07
          move a plus b for a, b where a + b = n - 1 and 1 <= a <= b;move 0 where n = 2;move n - 2 where n > 2 | 0.43
          move 0 where n = 1;move n - 2;move a plus n - 3 - a for a;move n - 2 where n > 2 | 0.137
          move n - 1 where n > 1;move n - 2                                   | 0.23
          """)
  void rulesThatAmountToAKnownKindGetItsProof(String moves, String same) throws IOException {
    JsonNode own = Shell.run("period --max 20000 --json", written("heaps n;" + moves)).json();
    JsonNode known = Shell.run("period --max 20000 --json " + same).json();

    assertThat(((ObjectNode) own).without("game").toString())
        .isEqualTo(((ObjectNode) known).without("game").toString());
    assertThat(own.path("status").asText()).isEqualTo("proved");
  }

  /** Each is a known kind at small heaps alone. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "move n - 1;move n - 2 where n != 70000",
        "terminal where n = 70000;move n - k for k where 1 <= k <= 2",
        "move a plus n - 2 - a for a where a <= 40000 and n - a <= 40000",
        "move n - 1;move n - k for k where k*k = 4 and n < 70000"
      })
  void rulesThatOnlyLookLikeOneGetNoProof(String moves) throws IOException {
    assertThat(
            Shell.run("period --max 300 --json", written("heaps n;" + moves))
                .json()
                .path("status")
                .asText())
        .isEqualTo("open");
  }

  @Test
  void rowsAreProvedUnderTheNamesOfTheHeaps() throws IOException {
    Path certificate = directory.resolve("rows.txt");
    JsonNode row =
        Shell.run("period --json --row y=2 --certificate", certificate, game("near-wythoff.game"))
            .json();

    assertThat(Stream.of("status", "y", "along", "period").map(key -> row.path(key).asText()))
        .containsExactly("proved", "2", "x", "6");
    assertThat(Shell.run("verify", certificate).succeeded().out())
        .contains("moves:1,0+/0,1+/1,1+/");
    Shell.run("period --row h0=2", game("near-wythoff.game")).failed(2, "x or y");
  }

  @Test
  void aTableAndACertificateHoldTheText() throws IOException {
    String rules = written("heaps x, y;symmetric;move a, x - 1 - a for a");
    solve(rules + " --max 9");
    Path certificate = directory.resolve("value.txt");
    Shell.run("eval --certificate", certificate, rules + "(7,11)").succeeded();
    written("heaps x, y;move x - 1, y");

    assertThat(onTable("probe", "1,2").out())
        .isEqualTo("1,2  N  grundy 2  wins by moving to 0,0\n");
    assertThat(Shell.run("verify", certificate).succeeded().out())
        .contains("(7,11) has the Grundy value 4");
    Shell.run("solve --max 9 --out", directory.resolve("table"), rules).failed(2, "--overwrite");
    Shell.run(
            "solve --max 3 --out",
            directory.resolve("other"),
            rules,
            "--overwrite",
            "--report=" + directory.resolve("g.game"))
        .failed(2, "a file that this command reads");
  }

  @Test
  void aTableWithGapsHasNoOtherRows() throws IOException {
    solve(
        written("heaps x, y;positions where (x + y) % 2 = 0;move x - 1, y - 1;move x - 2, y")
            + " --max 2,1");

    assertThat(onTable("export").out()).isEqualTo("x,y,grundy\n0,0,0\n1,1,1\n2,0,1\n");
    onTable("probe", "1,0").failed(2, "no position");
    onTable("export", "--format=bfile").failed(2, "gaps");
    onTable("plot", "--out=" + directory.resolve("x.png"), "--slice=y=0..1").succeeded();
  }

  @Test
  void playFromAPositionAgreesWithTheTable() throws IOException {
    solve(game("nim-pass.game") + " --from 9,3,5,1 --sorted --misere --remoteness");
    String reached = onTable("probe", "5,9,3,1", "2,1,4,0").succeeded().out();
    onTable("verify").succeeded();
    solve(game("nim-pass.game") + " --max 9 --misere --remoteness");

    assertThat(onTable("probe", "5,9,3,1", "2,1,4,0").out()).isEqualTo(reached);
  }

  @Test
  void onlyHeapsThatAllLinesTreatAlikeAreSorted() throws IOException {
    Shell.run(
            "plan --max 9 --sorted",
            written("heaps x, y;symmetric;terminal where x = 3;move x - 1, y"))
        .failed(2, "--sorted", "alike");
    Shell.run(
            "plan --max 9 --sorted",
            written("heaps x, y;symmetric;terminal where x*y = 4 or y = 3 or 3 = x;move x - 1, y"))
        .succeeded();
  }

  @Test
  void aRankLineServesWhereNoWeightedSumDoes() throws IOException {
    String moves = "heaps x, y;symmetric;move x - 1, x - 1 where x > y";
    Shell.run("plan --max 9", written(moves)).failed(2, "line 3", "'rank'");

    // The heaps become equal, and then there is no move.
    assertThat(solve(written(moves + ";rank max(x, y)") + " --max 9").path("p_positions").asInt())
        .isEqualTo(10);
    onTable("verify").succeeded();
  }

  @Test
  void parametersAreGivenByName() throws IOException {
    Shell.run("plan", game("triangular.game")).failed(2, "give n");
    Shell.run("plan", game("triangular.game,n=3,m=1")).failed(2, "no parameter m", "n, c");
    Shell.run("plan", game("triangular.game,n=x")).failed(2, "n cannot be 'x'");
    assertThat(Shell.run("eval --for s=1..2", game("st-wythoff.game,s={s}") + "(1,{s+1})").out())
        .isEqualTo("1 0\n2 0\n");
  }

  @ParameterizedTest
  @CsvSource({"terminal-wythoff.game, RECURRENCE, 4", "delete.game, BANDS, 12"})
  void verifyFindsAForgedValue(String file, MethodId method, long width) throws IOException {
    Plan plan = Problems.plan(game(file) + " --max 11", method, 4, width);
    BlockTable forged =
        Tables.write(
            plan,
            directory.resolve("table"),
            rows -> new Forgery(rows, new long[] {9, 7}, 1, 1, 0));

    assertThatThrownBy(() -> Tables.check(forged)).hasMessageContaining("9,7");
    assertThat(onTable("verify").out()).startsWith("NOT VALID: position 9,7");
  }
}
