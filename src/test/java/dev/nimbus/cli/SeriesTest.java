package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parameters of rules, and {@code --for}. */
class SeriesTest extends RulesFiles {
  private static final String ST = "rules:jobs/STWythoff.java";

  /** Fraenkel, "Heap games, numeration systems and sequences", Annals of Combinatorics 2 (1998). */
  @Test
  void aSeriesIsOneTableWithItsParametersAsColumns() throws IOException {
    JsonNode tables =
        solve(ST, "--for s=1,3 --for t=1..2 --max 23 --p-only").succeeded().json().path("tables");
    assertThat(tables)
        .map(each -> each.path("game").asText() + each.path("parameters"))
        .endsWith("rules:STWythoff.java,s=3,t=2{\"s\":3,\"t\":2}")
        .hasSize(4);
    assertThat(Shell.run("export", table()).succeeded().out().lines())
        .startsWith("s,t,h0,h1", "1,1,0,0")
        .containsSubsequence("3,1,1,4", "3,1,2,8", "3,1,3,12", "3,1,5,19", "3,1,6,23");
    assertThat(Shell.run("export --limit 2", table()).out().lines()).hasSize(3);
    assertThat(Shell.run("info", table()).succeeded().out()).contains("s=3,t=2", "576 positions");
    Shell.run("verify --trust-rules", table().resolve("s=3/t=2")).succeeded();
  }

  @Test
  void aSeriesResumesMemberByMemberAndIsReplacedOnlyOnRequest() throws IOException {
    solve("take:{k}", "--for k=1..2 --max 9").succeeded();
    assertThat(solve("take:{k}", "--for k=2..3 --max 9").json().path("tables"))
        .map(each -> each.path("blocks_computed").asInt())
        .containsExactly(0, 1);
    assertThat(Shell.run("info --json", table()).json().path("tables")).hasSize(3);
    solve("allbut:{k}", "--for k=3..4 --max 9")
        .failed(2, "holds the family take:{k}", "--overwrite");
    solve("nim:2", "--max 9").failed(2, "not empty");
    Files.writeString(table().resolve("k=1/notes.txt"), "mine");
    solve("allbut:{k}", "--for k=3..4 --max 9 --overwrite").succeeded();
    assertThat(table().toFile().list())
        .containsExactlyInAnyOrder("_family.json", "k=1", "k=3", "k=4");
    assertThat(table().resolve("k=1").toFile().list()).containsExactly("notes.txt");
  }

  @Test
  void aSeriesNeverMixesTwoVersionsOfItsRules() throws IOException {
    String source =
        "public record Mine(int k) implements dev.nimbus.game.HeapGame { public int heaps() { return 2; } public void options(long[] p, dev.nimbus.game.Options out) { if (k == %d) throw new IllegalStateException(); } }";
    Path file = Files.writeString(directory.resolve("Mine.java"), source.formatted(0));
    solve("rules:" + file, "--for k=1..3 --max 1").succeeded();
    Files.writeString(file, source.formatted(2));
    solve("rules:" + file, "--for k=4 --max 1").failed(2, "rules have changed");
    assertThat(solve("rules:" + file, "--for k=1..2 --max 1 --overwrite").err())
        .contains("at k=2: the rules");
    Shell.run("export", table()).failed(2, "lacks its member k=2");
    assertThat(
            solve("rules:" + file, "--for k=1 --max 1")
                .json()
                .path("tables")
                .path(0)
                .path("blocks_computed")
                .asInt())
        .isZero();
    assertThat(Shell.run("export", table()).succeeded().out().lines()).hasSize(1 + 4);
    assertThat(table().toFile().list()).containsExactlyInAnyOrder("_family.json", "k=1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ,s=1                | | give t; its record is STWythoff(int s, int t)
      ,s=1,t=1,u=2        | | no parameter u; its record is STWythoff(int s, int t)
      ,s=x,t=1            | | s cannot be 'x'; its record is STWythoff(int s, int t)
      ,s=9999999999,t=1   | | s cannot be '9999999999'
      ,s=1,s=2,t=1        | | s is given twice
      ,3,1                | | not of the form ,NAME=VALUE
      ,t=1                | --for s=1..99999 | has 99,999 members, and the limit is 10,000
      ,t=1                | --for s=3..1     | descends
      ,t=1                | --for s=1..x     | takes NAME=A..B
      ,t=1                | --for s=1 --for S=2 | gives S twice
      ,t={u}              | --for s=1        | no --for gives u
      ,t={4/(s-2)}        | --for s=2..3     | at s=2: bad formula {4/(s-2)}: it divides by 0
      ,t=1,s={h0}         | --for h0=1       | second column
      """)
  void badParametersAreNamedBeforeAnythingIsWritten(
      String parameters, String options, String message) {
    solve(ST + parameters, "--max 5 " + Objects.toString(options, "")).failed(2, message);
    assertThat(table()).doesNotExist();
  }

  @Test
  void otherParametersAreAnotherTable() throws IOException {
    String game =
        "rules:"
            + Files.writeString(
                directory.resolve("Set.java"),
                """
        public record Set(String set, boolean twice, long heaps0) implements dev.nimbus.game.HeapGame {
          public int heaps() { return 1; }
          public void options(long[] p, dev.nimbus.game.Options out) {
            for (String text : set.split(",")) {
              long take = Long.parseLong(text) * (twice ? 2 : 1);
              if (take <= p[0] - heaps0) out.add(p[0] - take);
            }
          }
        }
        """);
    JsonNode solved =
        solve(game + ", heaps0 = +0, twice=TRUE, set=1,3", "--max 40").succeeded().json();
    assertThat(solved.path("game").asText())
        .isEqualTo("rules:Set.java,set=\"1,3\",twice=true,heaps0=0");
    assertThat(solved.path("digest"))
        .isEqualTo(Shell.solve("subtract:2,6 --max 40", directory.resolve("same")).path("digest"));
    assertThat(probe("6").path("winning_moves")).map(JsonNode::asText).containsExactly("0", "4");
    solve(game + ",set=1,3,twice=false,heaps0=0", "--max 40")
        .failed(2, "twice=true", "--overwrite");
    solve(heaps(1, "", "") + ",s=1", "--max 4").failed(2, "only a record takes parameters");
  }

  @Test
  void aSurveyOfASeriesHasAColumnForEachParameter() throws IOException {
    String pattern = "subtract:{5*n-2},{5*n+3},{10*n+2}";
    assertThat(
            Shell.run("survey --json --for n=2..4", pattern).succeeded().json().path("highlights"))
        .map(row -> row.path("n") + " " + row.path("period") + " " + row.path("preperiod"))
        .containsExactly("2 5 187", "3 5 417", "4 5 737");
    Shell.run("survey --for n=2..4 --out", table(), pattern).succeeded();
    assertThat(
            Sparks.session()
                .read()
                .parquet(table() + "/periods")
                .where("n = 3")
                .first()
                .<Long>getAs("preperiod"))
        .isEqualTo(417);
    assertThat(Shell.run("info", table()).succeeded().out())
        .contains("--for n=2..4", "subtract:18,23,42 proved period 5");
    assertThat(Shell.run("export", table()).succeeded().out())
        .startsWith("n,game,status,period,preperiod,")
        .contains("\n2,\"subtract:8,13,22\",proved,5,187,");
    Shell.run("survey --for period=1..2 take:{period}").failed(2, "second column");
    Shell.run("survey --for n=1..2 take:3").failed(2, "has no {n}");
  }

  @Test
  void surveysAndSweepsOfTheFirstFormatAreRead() throws IOException {
    assertThat(Shell.run("info src/test/resources/format-1/survey").succeeded().out())
        .contains("0.77", "period 12");
    assertThat(Shell.run("export src/test/resources/format-1/sweep").succeeded().out().lines())
        .hasSize(3);
    assertThat(Shell.run("info --json src/test/resources/format-1/sweep").json().path("regions"))
        .hasSize(2);
  }

  @Test
  void aSurveyOfHexadecimalCodesShowsItsLongestPeriods() throws IOException {
    JsonNode survey = Shell.run("survey 0.7? --hex --max 300 --json").succeeded().json();
    assertThat(survey.path("games").asInt()).isEqualTo(16);
    assertThat(survey.path("highlights").path(0).path("game").asText()).isEqualTo("0.77");
    assertThat(survey.path("highlights"))
        .anyMatch(row -> row.path("status").asText().equals("open"));
  }

  @Test
  void evalOfASeriesIsABFile() throws IOException {
    assertThat(
            Shell.run("eval --for n=0..3,12", "kayles({n}) + {*0,*{n%1}}")
                .succeeded()
                .out()
                .lines())
        .containsExactly("0 1", "1 0", "2 3", "3 2", "12 5");
    JsonNode results =
        Shell.run("eval --json --for s=3 --for n=1..2", ST + ",s={s},t=1({n},{4*n})")
            .json()
            .path("results");
    assertThat(results)
        .map(each -> each.path("parameters").path("n") + each.path("outcome").asText())
        .containsExactly("1P", "2P");
    assertThat(Shell.run("eval --for n=30 *{2*10^n-(-n/4)}").out())
        .startsWith("30 2" + "0".repeat(29) + "8");
  }
}
