package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a folder holds is never given as the answer to another question. */
class OldResultsTest extends RulesFiles {
  private Run run(String line) {
    return Shell.run(line.replace("DIR", directory.toString()));
  }

  private void code(int n, String code) throws IOException {
    Files.writeString(
        directory.resolve("G" + n + ".java"),
        "import dev.nimbus.game.*; public class G implements CodeGame { public Code code() { return Code.of(\"%s\"); } }"
            .formatted(code));
  }

  private void setNumber(int most) throws IOException {
    Files.writeString(directory.resolve("most.txt"), Integer.toString(most));
  }

  /** Take from 1 to as many as a file says. */
  private String reading(int heaps) throws IOException {
    return heaps(
        heaps,
        "for (int k = 1; k <= Math.min(MOST, p[0]); k++) { long[] q = p.clone(); q[0] -= k; out.add(q); }",
        """
        static final int MOST = read();
        static int read() {
          try { return Integer.parseInt(java.nio.file.Files.readString(java.nio.file.Path.of("%s"))); }
          catch (java.io.IOException e) { throw new IllegalStateException(e); }
        }
        """
            .formatted(directory.resolve("most.txt")));
  }

  @Test
  void aSurveyKnowsTheRulesOfEveryMember() throws IOException {
    String survey = "survey rules:DIR/G{n}.java --for n=1..2 --max 300 --out DIR/s";
    code(1, "0.77");
    code(2, "0.07");
    assertThat(run(survey).succeeded().out()).contains("period 34");
    assertThat(run(survey).succeeded().err()).contains("finished already");
    code(2, "0.33");
    run(survey).failed(2, "its rules as they are now");
    assertThat(run(survey + " --overwrite").succeeded().out())
        .contains("period 3 ")
        .doesNotContain("period 34");
  }

  @Test
  void soDoesAFamily() throws IOException {
    String solve = "solve rules:DIR/G{n}.java --max 9 --out DIR/f --for n=";
    code(1, "0.77");
    code(2, "0.07");
    run(solve + "1").succeeded();
    run(solve + "1..2").succeeded();
    code(1, "0.33");
    run(solve + "1..2").failed(2, "rules have changed");
    run(solve + "1 --overwrite").succeeded();
    assertThat(run("export DIR/f").succeeded().out().lines()).contains("1,3,0", "2,3,1");
  }

  @Test
  void aTableOfRulesThatReadAFileIsNotExtended() throws IOException {
    String game = reading(2);
    setNumber(2);
    solve(game, "--max 9,0").succeeded();
    setNumber(3);
    solve(game, "--max 14,0").failed(2, "use java.nio.file.", "--overwrite");
    solve(game, "--max 9,0").failed(2, "use java.nio.file.", "--overwrite");
    assertThat(
            solve(game, "--max 14,0 --overwrite")
                .succeeded()
                .json()
                .path("positions_reused")
                .asInt())
        .isZero();
    assertThat(Shell.run("export --p-only", table()).out().lines())
        .containsExactly("h0,h1", "0,0", "4,0", "8,0", "12,0");
  }

  @Test
  void norResumed() throws IOException {
    String game = reading(2);
    setNumber(2);
    solve(game, "--max 9,0").succeeded();
    Folder folder = Folder.at(table());
    Job job = Manifest.read(folder).job();
    folder.delete(Manifest.FILE);
    folder.write(job.marker(), new byte[0]);
    assertThat(solve(game, "--max 9,0").succeeded().err()).contains("computed again");
    assertThat(Manifest.read(folder).job().run()).isNotEqualTo(job.run());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "solve GAME --from 9",
        "solve GAME --max 9 --for n=1",
        "period GAME --max 20",
        "survey GAME --max 20 --for n=1"
      })
  void norIsAnyOtherFolderOfThemUsedAgain(String command) throws IOException {
    setNumber(2);
    Files.copy(Path.of(reading(1).substring("rules:".length())), directory.resolve("G1.java"));
    String line =
        command.replace(
                "GAME", command.contains("--for") ? "rules:DIR/G{n}.java" : "rules:DIR/G1.java")
            + " --out DIR/out";
    run(line).succeeded();
    String before = run("export DIR/out").succeeded().out();
    setNumber(3);
    run(line).failed(2, "more than their source and parameters", "--overwrite");
    run(line + " --overwrite").succeeded();
    assertThat(run("export DIR/out").succeeded().out()).isNotEqualTo(before);
  }

  @Test
  void norWhatTheirSearchesKept() throws IOException {
    String eval = "eval " + reading(2) + "(1001,0) --moves 0 --out DIR/kept";
    setNumber(2);
    assertThat(run(eval).succeeded().out()).contains("= *2");
    setNumber(3);
    assertThat(run(eval).succeeded().out()).contains("= *1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Long.getLong("most", 1)                                                | java.lang.Long.getLong
      System.getenv().size()                                                 | java.lang.System.getenv
      ((java.util.function.LongSupplier) System::nanoTime).getAsLong()       | java.lang.System.nanoTime
      new Random().nextInt(2)                                                | java.util.Random
      new Object() { long get() { return new java.io.File("").length(); } }.get() | java.io.File
      new Random(1).nextInt(2) + java.math.BigInteger.TEN.bitCount()         |
      java.util.stream.LongStream.of(p).map(x -> x + 1).sum() + ("" + p[0]).length() |
      new TreeMap<>(Map.of(1, 2)).firstEntry().getValue() + new BitSet().size() |
      """)
  void onlyRulesThatComputeAreFinishedAlready(String expression, String use) throws IOException {
    String game =
        heaps(2, "long unused = " + expression + "; if (p[0] > 0) out.add(p[0] - 1, p[1]);", "");
    solve(game, "--max 1").succeeded();
    assertThat(solve(game, "--max 1").err())
        .contains(use == null ? "finished already" : "use " + use);
  }

  @Test
  void aFamilyHasOneWriterAtATime() {
    solve("take:{n}", "--for n=1..2 --max 9").succeeded();
    try (Lease other = Lease.take(Folder.at(table()), Duration.ofMillis(150), note -> {})) {
      solve("take:{n}", "--for n=3..4 --max 9").failed(2, "another solve is writing");
      other.check();
    }
    assertThat(table().toFile().list()).containsExactlyInAnyOrder("_family.json", "n=1", "n=2");
  }

  @Test
  void aFolderIsOfOneKind() {
    List<String> kinds =
        List.of(
            "solve kayles --max 9",
            "solve take:{n} --for n=1 --max 9",
            "survey 0.? --max 9",
            "eval cram:2x2(start)",
            "quotient 0.33");
    for (String first : kinds) {
      String out = " --out DIR/" + kinds.indexOf(first);
      run(first + out).succeeded();
      kinds.stream()
          .filter(other -> !other.equals(first))
          .forEach(
              other ->
                  assertThat(run(other + " --overwrite" + out))
                      .matches(run -> run.status() == 2 && run.err().contains("it holds a")));
    }
  }

  @Test
  void aFolderOfTwoKindsIsNotTakenForEither() throws IOException {
    run("solve kayles --max 9 --out DIR/t").succeeded();
    run("solve take:{n} --for n=1 --max 9 --out DIR/f").succeeded();
    Files.copy(directory.resolve("f/_family.json"), directory.resolve("t/_family.json"));
    run("export DIR/t").failed(2, "both a table and a family");
    run("verify DIR/t").succeeded();
  }

  @Test
  void aSurveyLeavesNoRowsOfTheOneThatItReplaces() {
    run("survey 0.? --max 9 --out DIR/s").succeeded();
    run("survey 0.3? --max 5 --quotient --overwrite --out DIR/s").succeeded();
    assertThat(directory.resolve("s").toFile().list())
        .containsExactlyInAnyOrder("_survey.json", "survey.json", "quotients");
  }

  @ParameterizedTest
  @CsvSource({
    "kayles, true",
    "take:3 --misere, true",
    "take:3 --remoteness, true",
    "kayles, false",
    "take:3 --misere, false"
  })
  void anotherTableIsNoMember(String other, boolean recordsGames) {
    solve("take:{n}", "--for n=2..3 --max 9").succeeded();
    if (!recordsGames) {
      Folder folder = Folder.at(table());
      Json.write(
          folder,
          "_family.json",
          "",
          Durability.SCRATCH,
          Json.readIfIntact(folder, "_family.json").orElseThrow().without("games"));
    }
    String rows = Shell.run("export", table()).succeeded().out();
    run("solve " + other + " --max 9 --overwrite --out DIR/table/n=3").succeeded();
    Shell.run("export", table()).failed(2, "not that member of the family take:{n}");
    Shell.run("info", table()).failed(2, "not that member");
    solve("take:{n}", "--for n=3 --max 9 --overwrite").succeeded();
    assertThat(Shell.run("export", table()).succeeded().out()).isEqualTo(rows);
  }

  @Test
  void aFamilyOfGraphsKnowsHowTheyAreRead() throws IOException {
    Files.writeString(directory.resolve("e1.csv"), "1,2\n");
    Files.writeString(directory.resolve("e2.csv"), "1,2\n");
    run("solve graph:DIR/e{n}.csv --for n=1 --out DIR/f").succeeded();
    run("solve graph:DIR/e{n}.csv --for n=2 --reverse --out DIR/f")
        .failed(2, "holds the family", "--reverse");
  }
}
