package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.NodeList;

/** Batches of probes, and formulas in check, export and plot. */
class PatternCommandTest {
  @TempDir static Path tables;
  @TempDir Path directory;

  private static Path wythoff() {
    return tables.resolve("wythoff");
  }

  @BeforeAll
  static void solve() throws IOException {
    Shell.solve("wythoff --max 99 --block-size 1000", wythoff());
  }

  private static List<String> export(Path table, Object... words) {
    return Shell.run("export " + table, words).succeeded().out().lines().toList();
  }

  @Test
  void valuesComeInTheOrderAskedUpToABadLine() throws IOException {
    Run run =
        Shell.feed(
            "h0,h1\n90,7\n\n1 2\n0,99\n3,100\n1,1\n".getBytes(UTF_8),
            "probe --values-only " + wythoff() + " -");
    assertThat(run.out().lines()).hasSize(3).endsWith("1,2  P  grundy 0", "0,99  N  grundy 99");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("line 6", "3,100 is outside");
    assertThat(
            Shell.run("probe --values-only --json " + wythoff() + " 1,2")
                .json()
                .path("winning_moves")
                .isNull())
        .isTrue();
  }

  @Test
  void aProgramThatWaitsIsAnsweredLineByLine() throws Exception {
    PipedOutputStream questions = new PipedOutputStream();
    PipedInputStream in = new PipedInputStream(questions);
    PipedWriter out = new PipedWriter();
    BufferedReader answers = new BufferedReader(new PipedReader(out));
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(
            () ->
                Main.run(
                    new String[] {"probe", "--values-only", wythoff().toString(), "-"},
                    in,
                    new PrintWriter(out),
                    new PrintWriter(new StringWriter())),
            work -> new Thread(work).start());
    for (int heap = 1; heap < 4; heap++) {
      questions.write(("0," + heap + "\n").getBytes(UTF_8));
      questions.flush();
      assertThat(answers.readLine()).isEqualTo("0,%d  N  grundy %<d".formatted(heap));
    }
    questions.close();
    assertThat(status.get()).isZero();
  }

  @Test
  void onlyThePagesThatAreNeededAreReadAndNoneThatIsDamaged() throws IOException {
    Shell.solve("wythoff --max 99 --block-size 1000", directory);
    Path first = directory.resolve(Part.VALUES.path(0));
    byte[] bytes = Files.readAllBytes(first);
    bytes[60] ^= 1;
    Files.write(first, bytes);
    assertThat(
            Shell.feed("90,90\n1,1\n".getBytes(UTF_8), "probe --values-only " + directory + " -")
                .status())
        .isEqualTo(1);
    assertThat(export(directory, "--where", "h0 between 80 and 81 and h1 = 0 or h0 + h1 > 197"))
        .hasSize(4);
    assertThat(Shell.run("export " + directory + " --where", "h0 % 80 = 0").status()).isEqualTo(1);
    Shell.run("check " + directory + " --where h0<h1 --p-implies", "h0 = floor_phi(h1 - h0)")
        .succeeded();
    Shell.run(
            "check " + directory + " --grundy",
            "if(h1 = 0, h0, null)",
            "--where",
            "h0 > 90 and h1 = 0")
        .succeeded();
    Shell.run("plot " + directory + " --x h0 --y h1/phi --out", tables.resolve("undamaged.png"))
        .succeeded();
  }

  @Test
  void aFilterThatIsPushedDownLosesNoRow() {
    Random random = new Random(23);
    List<String> operands =
        List.of(
            "h0",
            "h1",
            "grundy",
            "h0 + h1",
            "h1 - grundy",
            "24",
            "25",
            "50",
            "-1",
            "49.5",
            "floor(0.1 * 250)");
    Supplier<String> comparison =
        () ->
            operands.get(random.nextInt(5))
                + " "
                + List.of("<", "<=", "=", ">=", ">", "!=").get(random.nextInt(6))
                + " "
                + operands.get(random.nextInt(operands.size()));
    for (int trial = 0; trial < 12; trial++) {
      String condition =
          "%s and %s or %s and h0 in (24, 75)"
              .formatted(comparison.get(), comparison.get(), comparison.get());
      assertThat(export(wythoff(), "--where", condition))
          .as(condition)
          .isEqualTo(export(wythoff(), "--where", "if(" + condition + ", 1, 0) = 1"));
    }
  }

  @Test
  void theOwnFunctionsAreExact() {
    assertThat(
            export(
                wythoff(),
                "--where",
                "h0 = 0 and h1 = 12",
                "--select",
                "floor_phi(h1) a, floor_phi(-h1) b, floor_phi(1000000000000000000) c, isqrt(9223372030926249000) d, v2(h1) e, fib(92) f, fib(h1 / 2) ^ 1 g, h1 / 8 h, phi i"))
        .containsExactly(
            "a,b,c,d,e,f,g,h,i",
            "19,-20,1618033988749894848,3037000498,2,7540113804746346429,9,1.5,1.61803398874989484820");
  }

  @Test
  void aRowOrAColumnIsABFile() {
    assertThat(export(wythoff(), "--where", "h0 = 1", "--format", "bfile", "--limit", 3))
        .containsExactly("0 1", "1 2", "2 0");
    assertThat(
            export(
                wythoff(),
                "--p-only",
                "--where",
                "h0 < h1",
                "--select",
                "h1",
                "--format",
                "bfile",
                "--limit",
                3))
        .containsExactly("1 2", "2 5", "3 7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--p-only | h0 < h1",
        "--p-only --sorted | h0 < h1",
        "--sorted | h0 < h1 and grundy = 0",
        "--remoteness | h0 < h1 and grundy = 0"
      })
  void aBFileSkipsNoPairThatIsBeyondTheTable(String options, String pairs) throws IOException {
    Path table = directory.resolve("maharaja");
    Shell.solve("moves:1,0+/0,1+/1,1+/1,2/2,1 --max 5 " + options, table);
    String bFile = "export " + table + " --format bfile --select h1 --offset 1 --where";

    // The pairs are (1,3), (2,6) and (4,5).
    Shell.run(bFile, pairs).failed(2, "could miss a term", "at 2,6", "h1 <= 5");
    assertThat(Shell.run(bFile, pairs + " and h0 < 2").out().lines()).containsExactly("1 3");
    assertThat(Shell.run(bFile, pairs + " and h1 <= 5").out().lines())
        .containsExactly("1 3", "2 5");
  }

  @Test
  void aBFileCutsNoRowThatGoesOnBeyondTheTable() throws IOException {
    Path table = directory.resolve("oblong");
    Shell.solve("moves:1,0/0,1 --max 6,3", table);
    String bFile = "export " + table + " --format bfile --where";

    Shell.run(bFile, "h1 <= h0").failed(2, "at 4,4");
    Shell.run(bFile, "grundy = 0").failed(2, "at 0,4");
    assertThat(Shell.run(bFile, "h1 <= h0 and h0 <= 3").out().lines()).hasSize(10);
  }

  @Test
  void aBFileIsNoRowOfASortedTableWithoutItsBeginning() throws IOException {
    Path sorted = directory.resolve("sorted");
    Shell.solve("wythoff --max 9 --sorted", sorted);

    Shell.run("export --format bfile --where h0=2", sorted).failed(2, "could miss terms");
    assertThat(export(sorted, "--format", "bfile", "--limit", 3, "--where", "h1 = 2"))
        .containsExactly("0 2", "1 0", "2 1");
    assertThat(export(sorted, "--format", "bfile", "--limit", 2, "--where", "h0 = 2 and h0 <= h1"))
        .containsExactly("0 1", "1 5");
  }

  @Test
  void surveysFamiliesAndGraphsAreSelectedToo() throws IOException {
    Shell.run("survey take:{k} --for k=1..4 --out", directory.resolve("survey")).succeeded();
    assertThat(
            export(
                directory.resolve("survey"),
                "--where",
                "period > 3 or counterexample > 0",
                "--select",
                "k,game,apparent_period"))
        .containsExactly("k,game,apparent_period", "3,take:3,", "4,take:4,");
    Shell.run("solve take:{k} --for k=1..3 --max 9 --out", directory.resolve("family")).succeeded();
    assertThat(
            export(directory.resolve("family"), "--where", "h0 = 5 and k > 1", "--format", "bfile"))
        .containsExactly("0 2", "1 1");
    Shell.solve(
        "graph:" + Files.writeString(directory.resolve("edges.csv"), "from,to\n=1+1,b\n"),
        directory.resolve("graph"));
    assertThat(
            export(
                directory.resolve("graph"),
                "--where",
                "grundy = 1",
                "--select",
                "vertex, concat(vertex, ',')"))
        .containsExactly("vertex,\"concat(vertex, ',')\"", "'=1+1,\"'=1+1,\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "h2|no column h2",
        "nosuch(h0)|no function nosuch",
        "reflect('java.lang.Math', 'abs', h0)|one position",
        "try_reflect('java.lang.Math', 'abs', h0)|one position",
        "(select max(1))|one position",
        "input_file_name()|one position",
        "schema_of_xml('<a/>')|one position",
        "sum(h0)|one position",
        "h0 / 2 + 0.25|whole numbers",
        "h0, h1|one term",
        "v2(h0)|other than 0",
        "fib(h0 + 93)|0 to 92",
        "isqrt(h0 + 0.5)|a whole number",
        "isqrt(1, 2)|one number"
      })
  void aBadFormulaIsRefused(String sql, String cause) {
    Shell.run("export " + wythoff() + " --where h0=0 --format bfile --select", sql)
        .failed(2, cause);
  }

  @Test
  void aTitleAndTheNamesOfAxesStayText() throws Exception {
    Path picture = directory.resolve("gap.svg");
    String title = "</text><script>a & b</script>";
    Shell.run(
            "plot "
                + wythoff()
                + " --where h0<h1 --x 0-h0 --y h1-phi*h0 --out "
                + picture
                + " --title",
            title)
        .succeeded();
    NodeList texts =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(picture.toFile())
            .getElementsByTagName("text");
    assertThat(
            IntStream.range(0, texts.getLength()).mapToObj(at -> texts.item(at).getTextContent()))
        .contains(title, "0-h0", "h1-phi*h0", "-20", "0.5");
    Shell.run("plot " + wythoff() + " --where h0<0 --out " + picture).failed(2, "nothing to draw");
  }
}
