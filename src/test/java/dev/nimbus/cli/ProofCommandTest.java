package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.core.storage.Checksums;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.commit.SurveyFolder;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.testing.Certificates;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows, certificates, declared rules and large surveys, from the command line. */
class ProofCommandTest {
  @TempDir Path directory;

  @Test
  void aHugeHeapWithASaltusHasAValueAndAWinningMove() throws IOException {
    JsonNode sum = Shell.run("eval 0.3F(1000000000000) --moves 3 --json").succeeded().json();
    assertThat(sum.path("grundy").asLong()).isEqualTo(499_999_999_999L);
    assertThat(sum.path("winning_moves"))
        .hasSize(3)
        .allSatisfy(
            move ->
                assertThat(Shell.run("eval --json", move.asText()).json().path("outcome").asText())
                    .isEqualTo("P"));
  }

  @Test
  void noMoreSecondsAreAdvisedWhereNoTheoremApplies() {
    for (String heap : List.of("20000000", "2000000000000")) {
      Run run = Shell.run("eval --seconds 1", "grundy(" + heap + ")");
      assertThat(run.status()).isEqualTo(2);
      assertThat(run.err()).contains("no theorem").doesNotContain("--seconds");
    }
  }

  @Test
  void rowsTakeRangesAndClaims() throws IOException {
    JsonNode range = Shell.run("period wythoff --row h1=0..4 --json").succeeded().json();
    assertThat(range.path("status").asText()).isEqualTo("proved");
    assertThat(range.path("rows").findValuesAsText("period"))
        .containsExactly("1", "3", "3", "6", "12");
    Shell.run("period wythoff --row h0=5 --claim period=48,from=30,saltus=48").succeeded();
    Run early = Shell.run("period wythoff --row h0=5 --claim period=24,from=26,saltus=24 --json");
    assertThat(early.status()).isEqualTo(1);
    assertThat(early.json().path("counterexample").asLong()).isEqualTo(26);
    assertThat(Shell.run("period wythoff --row h0=0..1 --claim period=1,from=0,saltus=1").status())
        .isEqualTo(1);
    assertThat(Shell.run("period chomp:3 --row h2=1 --json").json().toString())
        .contains("\"status\":\"proved\"", "\"finite\":true", "\"last\":2");
    assertThat(Shell.run("period chomp:3 --row h2=1 --claim period=1,from=2").out())
        .contains("there is no D(3)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "euclid --row h0=3|no theorem",
        "wythoff:3 --row h0=3|no theorem",
        "chomp:4 --row h2=3|no theorem",
        "chomp:3 --row h0=3|fixed third row",
        "wythoff --row h2=3|h0 or h1",
        "wythoff --row 3|--row takes",
        "wythoff --row h0=-1|negative",
        "wythoff --row h0=99999|at most",
        "wythoff --row h0=0..999999999|limit",
        "wythoff --row h0=1 --remoteness|no theorem",
        "moves:1,999999999 --row h0=9|too far back"
      })
  void aBadRowIsRefused(String line, String cause) {
    Shell.run("period " + line).failed(2, cause);
  }

  @Test
  void aTablesRowsAreProvedBeyondItsEnd() throws IOException {
    Shell.solve("wythoff --max 12", directory);
    JsonNode answer = Shell.run("period --along h1 --json", "table:" + directory).json();
    assertThat(answer.path("status").asText()).isEqualTo("proved");
    assertThat(answer.path("rows").path(5).path("preperiod").asLong()).isEqualTo(27);
  }

  /** A forger may have mended the checksum too. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.3F",
        "0.45",
        "lasker",
        "allbut:2,3 --misere",
        "subtract:1,3,4 --remoteness",
        "wythoff --row h0=3..4",
        "chomp:3 --row h2=4..5"
      })
  void aChangedNumberSpoilsACertificate(String line) throws IOException {
    Path file = directory.resolve("proof.txt");
    assertThat(
            Shell.run("period " + line + " --json --certificate", file)
                .succeeded()
                .json()
                .path("certificate")
                .asText())
        .isEqualTo(file.toString());
    assertThat(Shell.run("verify --json", file).succeeded().json().path("theorem").asText())
        .contains("for all n >=");
    String text = Files.readString(file);
    for (MatchResult digit : Pattern.compile("[0-9]").matcher(text).results().limit(70).toList()) {
      String changed =
          text.substring(0, digit.start())
              + (Integer.parseInt(digit.group()) + 1) % 10
              + text.substring(digit.end());
      assertThat(Shell.run("verify", Files.writeString(file, changed)).status())
          .as(changed)
          .isEqualTo(1);
      List<String> lines = changed.lines().toList();
      String forged = lines.get((int) text.substring(0, digit.end()).lines().count() - 1);
      // Another game, or another window, may make a true statement.
      if (!forged.matches("(nimbus|game|fixed|window|end).*")) {
        Files.write(file, Certificates.sealed(lines.subList(1, lines.size() - 1)));
        assertThat(Shell.run("verify", file).status()).as(changed).isEqualTo(1);
      }
    }
    Files.writeString(file, "\uFEFF# a remark\r\n" + text.replace("\n", " \r\n"));
    Shell.run("verify", file).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.4|period=1,from=0,saltus=0|Guy-Smith|1 3|0|rules give",
        "0.77|period=1,from=0,saltus=1|Guy-Smith|1 4|0|do not prove",
        "take:1|period=4,from=0,saltus=0|finite subtraction|0 0|0 1 0 1|least period",
        "take:1|period=2,from=1,saltus=0|finite subtraction|1 1|0 1 0|least preperiod",
        "0.F|period=1,from=0,saltus=1|automaton|0 0|0|automaton does not confirm",
        "rules:A.java|period=1,from=0,saltus=0|automaton|0 0|0|rules:"
      })
  void aFalseCertificateIsNamed(
      String game, String claim, String theorem, String window, String values, String cause)
      throws IOException {
    Path file =
        Files.write(
            directory.resolve("proof.txt"),
            Certificates.sealed(
                List.of(
                    "game " + game,
                    "kind period",
                    "measure grundy",
                    "claim " + claim,
                    "theorem " + theorem,
                    "window " + window,
                    values)));
    Run run = Shell.run("verify", file);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains(cause);
  }

  @Test
  void aWindowThatIsTooEarlyProvesNoRow() throws IOException {
    Path file = directory.resolve("proof.txt");
    Shell.run("period wythoff --row h0=5 --certificate", file).succeeded();
    List<String> lines =
        Files.readAllLines(file).stream()
            .map(line -> line.startsWith("window") ? "window 5 28 52" : line)
            .toList();
    assertThat(
            Shell.run(
                    "verify",
                    Files.write(file, Certificates.sealed(lines.subList(1, lines.size() - 1))))
                .out())
        .contains("not in the same state");
  }

  @Test
  void aCertificateReplacesOnlyItsOwnKindAndOnlyWithAProof() throws IOException {
    Path file = directory.resolve("proof.txt");
    Shell.run("period kayles --certificate", file).succeeded();
    Shell.run("period 0.07 --certificate", file).failed(2, "is there already");
    assertThat(Shell.run("period kayles --max 20 --certificate", file).succeeded().err())
        .contains("left as it was");
    Shell.run("verify", file).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CodeGame { public Code code() { return Code.of(\"0.137\"); }|0.137",
        "CodeGame { public Code code() { return Code.of(\"0.3F\"); }|0.3F",
        "HeapGame { public int heaps() { return 1; } public List<Move> moves() { return List.of(new Move(Move.Kind.STEP, new long[] {2}), new Move(Move.Kind.STEP, new long[] {5})); }|subtract:2,5",
        "HeapGame { public int heaps() { return 1; } public List<Move> moves() { return List.of(new Move(Move.Kind.STEP, new long[] {1}), new Move(Move.Kind.RAY, new long[] {4}, new long[] {1})); }|allbut:2,3"
      })
  void declaredRulesGetTheSameProofs(String rules, String same) throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Mine.java"),
            "import dev.nimbus.game.*; import java.util.List; public class Mine implements "
                + rules
                + " }");
    Path table = directory.resolve("table");
    Path file = directory.resolve("proof.txt");
    JsonNode own =
        Shell.run("period --json", "rules:" + source, "--out", table, "--certificate", file)
            .succeeded()
            .json();
    JsonNode builtIn = Shell.run("period --json", same).json();
    Shell.run("verify --trust-rules", table).succeeded();
    for (JsonNode answer :
        List.of(
            own,
            Shell.run("info --json", table).json(),
            Shell.run("verify --json", file).succeeded().json())) {
      assertThat(Stream.of("period", "preperiod", "saltus"))
          .allSatisfy(
              key -> assertThat(answer.path(key).asLong(-1)).isEqualTo(builtIn.path(key).asLong()));
    }
  }

  @Test
  void aCodeBesideOptionsProvesNothing() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Mine.java"),
            """
        import dev.nimbus.game.*;
        public class Mine implements CodeGame {
          public Code code() { return Code.of("0.3"); }
          public void options(long[] heap, Options out) { if (heap[0] > 0 && heap[0] != 5000) out.add(heap[0] - 1); }
        }""");
    assertThat(
            Shell.run("period --max 99 --json", "rules:" + source)
                .succeeded()
                .json()
                .path("status")
                .asText())
        .isEqualTo("open");
  }

  @Test
  void aTableKeepsItsPeriodAndVerifyChecksThat() throws IOException {
    Shell.run("period kayles --out", directory).succeeded();
    Shell.solve("kayles --max 500", directory);
    assertThat(Shell.run("info", directory).out()).contains("period 12 from heap 71 (Guy-Smith)");
    Shell.run("verify", directory).succeeded();
    Manifest.read(Folder.at(directory))
        .record(Folder.at(directory), new Manifest.Period(12, 70, 0, "Guy-Smith"));
    assertThat(Shell.run("verify", directory).out()).contains("do not prove");
  }

  /** The periods are those of OEIS A389690. */
  @Test
  void aSurveyOfManyFilesFindsTheLongestPeriodsAndResumes() throws IOException {
    JsonNode survey =
        Shell.run("survey subtract:subsets=19 --json --out", directory).succeeded().json();
    assertThat(survey.path("proved").asLong()).isEqualTo((1 << 19) - 1);
    assertThat(survey.path("longest_periods").findValuesAsText("period"))
        .map(Integer::valueOf)
        .containsExactly(
            2, 4, 6, 8, 10, 12, 22, 25, 28, 58, 54, 87, 114, 144, 189, 336, 306, 456, 728);
    for (JsonNode row : survey.path("highlights")) {
      assertThat(Shell.run("period --json", row.path("game").asText()).json()).isEqualTo(row);
    }
    assertThat(Sparks.session().read().parquet(directory + "/periods").count())
        .isEqualTo((1 << 19) - 1);
    Files.delete(directory.resolve("periods/nimbus-00000003.parquet"));
    Shell.run("info", directory).failed(1, "nimbus-00000003.parquet");

    SurveyFolder out = SurveyFolder.in(Folder.at(directory)).orElseThrow();
    for (int file = 1; file < 8; file++) {
      out.keep(
          file, new SurveyFolder.Share(1, 1, List.of(), Checksums.of(new byte[1])), new byte[1]);
    }
    assertThat(
            Shell.run("survey subtract:subsets=19 --json --out", directory)
                .json()
                .path("proved")
                .asLong())
        .isEqualTo((1 << 16) + 7);
  }
}
