package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Games from users' source files and jars. */
class OwnRulesTest extends RulesFiles {
  private static final String FIBONACCI = "rules:jobs/FibonacciNim.java";

  /** Whinihan, "Fibonacci Nim", Fibonacci Quarterly 1 (1963). */
  @Test
  void theLosingFirstPositionsAreTheFibonacciNumbers() throws IOException {
    solve(FIBONACCI, "--max 150 --block-size 5000").succeeded();
    assertThat(Tables.rows(Tables.open(table()), Part.P_POSITIONS))
        .filteredOn(row -> row.get(1) == row.get(0) - 1)
        .map(row -> row.get(0))
        .containsExactly(1L, 2L, 3L, 5L, 8L, 13L, 21L, 34L, 55L, 89L, 144L);
    assertThat(probe("20,19").path("winning_moves")).map(JsonNode::asText).containsExactly("18,4");
    Shell.run("verify --trust-rules", table()).succeeded();
  }

  @Test
  void aHeapMaySplit() throws IOException {
    String game =
        heaps(
            1,
            "for (long b = 1; 2 * b <= p[0]; b++) { out.addPart(p[0] - 2 * b); out.add(p[0] - b); }",
            "public boolean splits() { return true; }");
    assertThat(Shell.run("sequence --json --max 11", game).succeeded().json().path("values"))
        .map(JsonNode::asInt)
        .containsExactly(0, 0, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1);
    assertThat(
            Shell.run("period --json --max 99 --out", table(), game).json().path("status").asText())
        .isEqualTo("open");
    solve(game, "--max 200").succeeded();
    assertThat(probe("7").path("winning_moves")).map(JsonNode::asText).containsExactly("1,4");
    assertThat(Shell.run("probe --json", table(), "7,2").json().path("grundy").asInt())
        .isEqualTo(3);
    Shell.run("verify --trust-rules", table()).succeeded();
  }

  @Test
  void soMaySeveral() throws IOException {
    String game =
        heaps(
            2,
            "for (long cut = 1; cut < p[0]; cut++) { out.addPart(cut, p[1]); out.add(p[0] - cut, p[1] / 2); }",
            "public boolean splits() { return true; }");
    solve(game, "--max 9 --p-only").failed(2, "--p-only", "split");
    solve(game, "--max 9 --block-size 20").succeeded();
    assertThat(probe("2,5").path("winning_moves"))
        .map(JsonNode::asText)
        .containsExactly("1,5 + 1,2");
    Shell.run("verify --trust-rules", table()).succeeded();
  }

  @Test
  void storedCodeRunsOnlyWhenTrusted() throws IOException {
    String sign = "nimbus.test.ran";
    solve(
            heaps(
                2,
                "if (p[0] > 0) out.add(p[0] - 1, p[1]);",
                "static { System.setProperty(\"%s\", \"yes\"); } public Mine() { System.setProperty(\"%1$s\", \"yes\"); }"
                    .formatted(sign)),
            "--max 5")
        .succeeded();
    Files.delete(directory.resolve("Mine.java"));
    assertThat(System.clearProperty(sign)).isNotNull();
    Run values = Shell.run("probe --json", table(), "3,1").succeeded();
    assertThat(values.json().path("grundy").asInt()).isEqualTo(1);
    assertThat(values.json().path("winning_moves").isNull()).isTrue();
    assertThat(values.err()).contains("--trust-rules");
    Shell.run("verify", table()).failed(2, "--trust-rules");
    Shell.run("info", table()).succeeded();
    Shell.run("period --along h0", "table:" + table()).succeeded();
    assertThat(System.getProperty(sign)).isNull();
    assertThat(probe("3,1").path("winning_moves")).map(JsonNode::asText).containsExactly("2,1");
    assertThat(System.clearProperty(sign)).isNotNull();
  }

  @Test
  void aChangedRuleNeverResumesOldBlocks() throws IOException {
    String body =
        "if (p[0] == 997 && p[1] == 76) throw new IllegalStateException(\"rare\"); if (p[0] >= %d) out.add(p[0] - %1$d, p[1]);";
    String job = "--max 999,99 --block-size 10000";
    solve(heaps(2, body.formatted(1), ""), job).failed(2, "at position 997,76", "rare");
    assertThat(Shell.run("info --json", table()).json().path("blocks_done").asInt()).isPositive();
    String mended = heaps(2, body.formatted(2).replace("997", "-1"), "");
    solve(mended, job).failed(2, "rules have changed", "--overwrite");
    assertThat(solve(mended, job + " --overwrite").json().path("blocks_reused").asInt()).isZero();
    assertThat(probe("1,0").path("outcome").asText()).isEqualTo("P");
  }

  @Test
  void aSourceIsTheSameHoweverItWasSaved() throws IOException {
    String source = "// Caf\u00e9\n" + Files.readString(Path.of("jobs/FibonacciNim.java"));
    Path file = directory.resolve("my rules (1).java");
    Files.writeString(file, source);
    solve("rules:" + file, "--max 9").succeeded();
    assertThat(Manifest.read(Folder.at(table())).spec().rules().source()).isEqualTo(source);
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252")) {
      Files.writeString(
          file,
          (charset.startsWith("UTF") ? "\ufeff" : "") + source.replace("\n", "\r\n"),
          Charset.forName(charset));
      assertThat(solve("Rules: " + file, "--max 9").succeeded().err()).contains("finished already");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      out.add(nothing);                      | | Mine.java does not compile: line 5: cannot find symbol
      while (p[0] > 0) out.add(0, 0); | | lists the option 0,0 1,000,000 times in a row
      out.add(p);                            | | the move from 0,0 to 0,0 does not descend
      out.add(p[0] - 1, 0);                  | | the move from 0,0 to -1,0 leaves the bounds
      if (p[0] > 1) out.add(0, 1);           | | does not descend: it enlarges h1
      long n = 1 / p[1];                     | | at position 0,0, ArithmeticException: / by zero (Mine.options, line 5)
      try { System.exit(0); } catch (Exception e) {} | | at position 0,0, IllegalAccessError: rules may not end the program, but call exit(0) (Mine.options, line 5)
      return; | static { Runtime.getRuntime().halt(1); } | but call exit(1) (Mine.<clinit>, line 6)
      options(p, out);                       | | at position 0,0, StackOverflowError
      out.add(0);                            | | a position has 2 numbers, not 1 (Mine.options, line 5)
      out.addPart(p);                        | | splits() must return true
      if (p[0] > 0) out.addPart(0, 0);       | public boolean splits() { return true; } | no add follows addPart
      if (p[0] > 0 && n++ % 2 == 0) out.add(0, 0); | int n; | another call
      if (p[0] > 0) out.add(0, p[1]);        | public boolean symmetric() { return true; } | declared symmetry
      return; | public List<Move> moves() { return List.of(new Move(Move.Kind.STEP, new long[] {1, 0})); } | by its declared patterns, but not by its options
      return; | public List<Move> moves() { return List.of(new Move(Move.Kind.STEP, new long[] {1})); } | an amount for every heap
      return; | public List<Move> moves() { return List.of(new Move(Move.Kind.RAY, new long[] {0, 0})); } | must take from some heap, and add to none (Mine.moves, line 6)
      return; | public Optional<Unmoves> unmoves() { return Optional.of((p, out) -> out.raise(0, 0)); } | by its un-moves, but not by its options
      if (p[0] > 0) out.add(0, 0); | public Optional<Unmoves> unmoves() { return Optional.of((p, out) -> {}); } | by its options, but not by its un-moves
      return; | public Optional<Unmoves> unmoves() { return Optional.of((p, out) -> out.add(0)); } | a position has 2 numbers, not 1
      return; | public Optional<Unmoves> unmoves() { return Optional.of((p, out) -> out.raise(1, 0)); } | at position 0,0, IndexOutOfBoundsException
      return; | public Optional<Unmoves> unmoves() { return Optional.of((p, out) -> out.largest(2)); } | Index 2 out of bounds for length 2
      return; | Mine(int size) {}                              | a constructor with no parameters
      return; | Mine() { throw new IllegalStateException("no"); } | IllegalStateException: no (Mine.<init>, line 6)
      return; | static class Other extends Mine {}             | but has Mine and Mine$Other
      """)
  void mistakesAreNamedBeforeAnythingIsWritten(String options, String more, String message)
      throws IOException {
    String game = heaps(2, options, more == null ? "" : more);
    solve(game, "--max 6").failed(2, message);
    assertThat(table()).doesNotExist();
  }

  /** Each is at one position, which the sample before a job does not meet. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      out.add(-1, 0);       | | the move from 297,76 to -1,0 leaves the bounds
      out.add(0, 1L << 32); | | the move from 297,76 to 0,4294967296 leaves the bounds
      out.add(0, 77);       | | the move from 297,76 to 0,77 does not descend: it enlarges h1
      out.add(p);           | | the move from 297,76 to 297,76 does not descend: it does not lower the rank
      out.add(297, 75);     | public boolean mayGrow(int h) { return h == 1; } | to 297,75 does not descend: it does not lower the rank
      out.add(297, 0);      | public long rank(long[] p) { return p[0]; } | to 297,0 does not descend: it does not lower the rank
      while (true) out.add(p); | | to 297,76 does not descend
      while (true) out.add(--p[0], 0); | | to -1,0 leaves the bounds
      out.add(0);           | | a position has 2 numbers, not 1 (Mine.options, line 5)
      out.addPart(0, 0); out.add(0, 0); | | splits() must return true
      out.addPart(0, 0);    | public boolean splits() { return true; } | no add follows addPart
      p[2] = 0;             | | at position 297,76, ArrayIndexOutOfBoundsException
      """)
  void aRareMistakeIsNamedToo(String mistake, String more, String message) throws IOException {
    String options =
        "if (p[0] > 0) out.add(p[0] - 1, p[1]); if (p[0] == 297 && p[1] == 76) { " + mistake + " }";
    solve(heaps(2, options, Objects.toString(more, "")), "--max 299,99").failed(2, message);
    assertThat(table().resolve(Job.FILE)).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "public long rank(long[] p) { return 2 * p[0] + p[1]; }"})
  void aLargerTableReusesTheValuesOfASmallerOne(String rank) throws IOException {
    String game =
        heaps(
            2,
            "for (long k = 1; k <= p[0]; k *= 3) out.add(p[0] - k, p[1] / 2); if (p[1] > 0) out.add(p[0], p[1] - 1);",
            rank);
    solve(game, "--max 20,9 --remoteness").succeeded();
    JsonNode larger = solve(game, "--max 30 --remoteness --block-size 300").succeeded().json();
    assertThat(larger.path("positions_reused").asInt()).isEqualTo(21 * 10);
    solve(game, "--max 20,40 --remoteness").failed(2, "--overwrite");
    assertThat(solve(game, "--max 30 --remoteness --overwrite").json().path("digest"))
        .isEqualTo(larger.path("digest"));
  }

  @Test
  void aTableFromAStartAnswersForWhatPlayReaches() throws IOException {
    assertThat(solve(FIBONACCI, "--from (20,19)").succeeded().json().path("from").asText())
        .isEqualTo("20,19");
    assertThat(probe("20,19").path("winning_moves")).map(JsonNode::asText).containsExactly("18,4");
    Shell.run("probe", table(), "20,18").failed(2, "does not reach it from 20,19");
    assertThat(Shell.run("eval --trust-rules", "table:" + table() + "(20,19) + *7").out())
        .contains("= *0");
    assertThat(Shell.run("export", table()).out().lines())
        .startsWith("h0,h1,grundy", "0,0,0")
        .endsWith("20,19,7");
    Shell.run("check --where h1=h0-1 --p-iff", "h0 in (1,2,3,5,8,13)", table()).succeeded();
    Shell.run("plot --out", directory.resolve("a.png"), table())
        .failed(2, "only those that play reaches");
    solve(FIBONACCI, "--from 21,20").failed(2, "--from 20,19", "--overwrite");
    solve("graph:edges", "--from 1").failed(2, "--from is for games with rules");
  }

  @Test
  void aHugeHeapWithFewFollowersIsWorkedOut() throws IOException {
    String halving = heaps(1, "if (p[0] > 0) out.add(p[0] / 2);", "");
    assertThat(Shell.run("eval", halving + "(" + (1L << 58) + ")").succeeded().out())
        .contains("= *1");
    assertThat(Shell.run("eval subtract:4000000000(9000000000)").succeeded().out())
        .contains("= *0");
    assertThat(Shell.run("eval", heaps(2, "out.add(p[0] - 1, 0);", "") + "(5,5)").err())
        .contains("-1,0 leaves the bounds");
  }

  @Test
  void conformSaysWhatItSampled() throws IOException {
    assertThat(Shell.run("conform --max 9", FIBONACCI).succeeded().out())
        .contains("no mistake found", "100 of 100 positions");
    assertThat(Shell.run("conform chomp:20x20 --json --samples 50").json().path("checks"))
        .map(JsonNode::asText)
        .contains("descent", "unmoves");
    Shell.run("conform", heaps(1, "out.add(p);", "")).failed(2, "does not descend");
    Shell.run("conform", heaps(0, "", "")).failed(2, "heaps() must be from 1 to 64");
    Shell.run("conform", rules("java.io.Serializable", "")).failed(2, "but has none");
    Shell.run("conform", rules("HeapGame", "public int heaps() { return 1; }"))
        .failed(2, "must define options()");
    Shell.run("conform rules:Missing.java").failed(2, "no file of rules", "Missing.java");
    Shell.run("conform", heaps(2, "if (p[0] == 0 && p[1] == 24) out.add(-1, 0);", ""))
        .failed(2, "from 0,24", "--max 40,40");
    Shell.run("conform Mine.java").failed(2, "rules:Mine.java");

    Shell.run("conform rules:pom.xml").failed(2, "not a .game or .java file");
  }
}
