package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.engine.play.Square;
import dev.nimbus.family.board.space.BoardText;
import dev.nimbus.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search for one position's value, from the command line. */
class SearchCommandTest extends RulesFiles {
  private static long value(String options, Object... more) throws IOException {
    return Shell.run("eval --json --moves 0 " + options, more)
        .succeeded()
        .json()
        .path("grundy")
        .asLong(-1);
  }

  @Test
  void aBoardOfTwoEqualHalvesIsLost() throws IOException {
    assertThat(value("cram:5x7(...x.../...x.../...x.../...x.../...x...)")).isZero();
  }

  @Test
  void aSearchedTermAddsToOthersAndHasItsWinningMoves() throws IOException {
    JsonNode sum =
        Shell.run("eval --json --moves 4 node-kayles:3x16(start)+nim(1)").succeeded().json();
    assertThat(sum.path("grundy").asLong()).isEqualTo(3 ^ 1);
    assertThat(sum.path("winning_moves"))
        .isNotEmpty()
        .allSatisfy(move -> assertThat(value("", move.asText())).isZero());
  }

  @Test
  void whenTimeRunsOutItSaysWhatIsPossible() {
    assertRefused(
        Shell.run("eval --seconds 1 cram:9x9(start)"), "may still be", "and above", "--seconds");
  }

  @Test
  void aFolderKeepsWhatWasFoundAndSurvivesDamage() throws IOException {
    assertThat(value("cram:5x6(start) --out", table())).isEqualTo(2);
    List<Path> saved = saved();
    assertThat(saved).isNotEmpty();
    assertThat(value("cram:5x6(start) --out", table())).isEqualTo(2);
    assertThat(saved()).as("nothing was left to find").isEqualTo(saved);
    for (Path file : saved) {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 4;
      Files.write(file, bytes);
    }
    assertThat(value("cram:5x6(start) --out", table())).isEqualTo(2);
    assertThat(saved()).hasSizeGreaterThan(saved.size());
    assertThat(value("node-kayles:5x6(start) --out", table())).as("another game").isEqualTo(3);
  }

  private List<Path> saved() throws IOException {
    try (Stream<Path> files = Files.walk(table().resolve("known"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @Test
  void aTablesFolderIsNotForASearch() throws IOException {
    Shell.solve("nim:2 --max 3", table());
    assertThat(Shell.run("eval cram:3x3(start) --out", table()).status()).isEqualTo(2);
    Shell.run("verify", table()).succeeded();
  }

  @Test
  void aGraphFromAFileIsSearchedSolvedAndHeldByItsCertificate() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("my edges.csv"), "\ufefffrom,to\r\na,b\r\nc,b\r\nc,d\r\nd,e\r\n");
    String game = "node-kayles:graph:" + file;
    Path proof = directory.resolve("proof.txt");
    assertThat(value("--certificate", proof, game + "(start)")).isEqualTo(3);
    assertThat(value("", game + "(a,b,c)")).isEqualTo(2);
    solve(game, "").succeeded();
    Files.delete(file);
    assertThat(probe("start").path("grundy").asLong()).isEqualTo(3);
    Shell.run("verify", table()).succeeded();
    assertThat(Shell.run("verify", proof).succeeded().out()).contains("has the Grundy value 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node-kayles:path:129(start)|128",
        "cram:12x11(start)|132 squares",
        "arc-kayles:hypercube:99(start)|128",
        "node-kayles:petersen:5,5(start)|K must be",
        "node-kayles:cycle:5(0,5)|no vertex '5'",
        "node-kayles:cycle:5(1,1)|twice",
        "node-kayles:wheel:5(start)|petersen:N,K",
        "cram:9x9(../..)|9 rows of 9"
      })
  void badInputIsRefused(String term, String cause) {
    assertRefused(Shell.run("eval", term), cause);
  }

  @Test
  void soAreALoopAndALargeFile() throws IOException {
    Path file = Files.writeString(directory.resolve("edges.txt"), "1 2\n2 2\n");
    assertRefused(
        Shell.run("eval", "arc-kayles:graph:" + file + "(start)"), "loop at the vertex 2");
    Files.write(
        file, IntStream.range(0, 128).mapToObj(vertex -> vertex + " " + (vertex + 1)).toList());
    assertRefused(
        Shell.run("eval", "arc-kayles:graph:" + file + "(start)"), "more than 128 vertices");
  }

  @Test
  void aUsersComponentsAreTheirRules() throws IOException {
    Path proof = directory.resolve("proof.txt");
    assertThat(value("rules:jobs/Pins.java(start) --certificate", proof))
        .isEqualTo(value("kayles(60)"));
    Shell.run("verify", proof).failed(2, "--trust-rules");
    Shell.run("verify --trust-rules", proof).succeeded();
    solve("rules:jobs/Pins.java", "--from start").failed(2, "eval");
    assertRefused(Shell.run("eval --misere rules:jobs/Pins.java(start)"), "misere");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "public void canonicalize(long[] c) { c[0] = 5; }|lower the rank",
        "public void components(long[] p, Options out) { out.add(1, 2); }|2 ",
        "public void canonicalize(long[] c) { c[3] = 0; }|ArrayIndexOutOfBounds"
      })
  void mistakesInComponentsAreTold(String member, String cause) throws IOException {
    String game =
        rules(
            "HeapGame, ComponentGame",
            "public int heaps() { return 1; }\npublic void options(long[] p, Options out) { if (p[0] > 0) out.add(p[0] - 1); }\n"
                + member);
    assertRefused(Shell.run("eval", game + "(5)"), cause);
  }

  @Test
  void perfectPlayMovesToALostPositionOnABoardThatNoTableHolds() throws IOException {
    JsonNode match =
        Shell.feed("quit\n".getBytes(UTF_8), "play node-kayles:3x16 --as second --json")
            .succeeded()
            .json();
    char[] squares = ".".repeat(48).toCharArray();
    Square.parse(match.path("moves").get(0).asText())
        .orElseThrow()
        .forEach(square -> squares[16 * square.row() + square.column()] = 'x');
    assertThat(
            value(
                "",
                "node-kayles:3x16("
                    + String.join("/", BoardText.rows(new String(squares), 16))
                    + ")"))
        .isZero();
  }

  private static void assertRefused(Run run, String... causes) {
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(causes);
  }
}
