package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimbus.core.Goal;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.period.PeriodRow;
import dev.nimbus.family.oneheap.PeriodSurvey;
import dev.nimbus.table.commit.SurveyFolder;
import dev.nimbus.testing.Forgery;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Sparks;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodCommandTest {
  @TempDir Path directory;

  @Test
  void aSequenceIsABFile() throws IOException {
    assertThat(Shell.run("sequence Kayles --max 4").succeeded().out())
        .isEqualTo("0 0\n1 1\n2 2\n3 3\n4 1\n");
    assertThat(Shell.run("sequence take:2 --max 3 --misere").out())
        .isEqualTo("0 1\n1 0\n2 2\n3 1\n");
    assertThat(Shell.run("sequence take:2 --max 4 --remoteness --json").json().path("values"))
        .hasToString("[0,1,1,2,3]");
  }

  @Test
  void aProofNamesItsTheoremAndWindow() throws IOException {
    assertThat(Shell.run("period dawson-kayles").succeeded().out())
        .contains(
            "0.07: proved, period 34 from heap 53",
            "Guy-Smith",
            "G(n+34) = G(n) for 53 <= n < 142");
    JsonNode claimed =
        Shell.run("period allbut:2,3 --claim period=8,from=5,saltus=4 --json").succeeded().json();
    assertThat(claimed.toString())
        .contains(
            "\"status\":\"proved\",\"period\":4,\"preperiod\":0,\"saltus\":2",
            "\"counterexample\":null");
  }

  @Test
  void anOpenVerdictSaysWhatWasSeen() throws IOException {
    JsonNode open = Shell.run("period 0.6 --max 30000 --json").succeeded().json();
    assertThat(open.toString())
        .contains(
            "\"status\":\"open\",\"period\":null",
            "\"computed\":30000",
            "\"last_rare_heap\":20627");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.07 --claim period=12,from=4|4",
        "0.56 --claim period=144,from=326638|326639",
        "0.F6 --claim period=43,from=604,saltus=32 --max 2500|1886",
        "kayles --claim period=6,from=999999999996|999999999996"
      })
  void aFalseClaimIsRefuted(String line, long counterexample) throws IOException {
    Run run = Shell.run("period --json " + line);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.json().path("status").asText()).isEqualTo("refuted");
    assertThat(run.json().path("counterexample").asLong()).isEqualTo(counterexample);
    assertThat(run.json().path("period").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "period 0.7g|each from 0 to 9 or A to F",
        "period 3.7|must be 0, 4, 8 or C",
        "period subtract:|the set is empty",
        "period subtract:0,2|must be positive",
        "period kayles --claim period=0,from=3|at least 1",
        "period kayles --claim period=12|needs both",
        "period kayles --claim 12|is not period=",
        "period kayles --misere|misere values do not add",
        "sequence grundy --max 9 --remoteness|remoteness does not add",
        "sequence kayles --max -1|negative",
        "sequence wythoff --max 9|played on 2 heaps",
        "sequence divisors --max 9999999999|must be below",
        "plan kayles --max 9 --heaps 2 --misere|can split",
        "plan wythoff --max 9 --heaps 3|one-heap games",
        "plan kayles --max 9 --heaps 0|from 1 to 64",
        "period kayles --along h1|rows of a table",
        "survey 0.77 --max 9 --out x|bad pattern",
        "survey 0.??????? --max 9 --out x|more than",
        "survey 0.? --max 9 --misere --out x|can split"
      })
  void badInputNamesItsCause(String line, String cause) {
    Shell.run(line).failed(2, cause);
  }

  @Test
  void confirmingOnSparkGivesTheSameVerdict() throws IOException {
    assertThat(Shell.run("period 0.127 --json --master local[2]").json())
        .isEqualTo(Shell.run("period 0.127 --json").json());
  }

  @Test
  void theValuesAreKeptAndExtended() throws IOException {
    Path out = directory.resolve("table");
    Shell.run("period 0.16 --max 40000 --out", out).succeeded();
    String shorter = Shell.run("info --json", out).json().path("digest").asText();
    assertThat(Shell.run("period 0.16 --max 99 --json --out", out).json().path("computed").asLong())
        .isEqualTo(99);
    assertThat(Shell.run("info --json", out).json().path("digest").asText()).isEqualTo(shorter);
    Shell.run("solve 0.16 --max 99 --out", out).failed(2, "--max 40000", "--overwrite");
    Shell.run("period 0.6 --max 99999 --out", out).failed(2, "0.16", "--overwrite");

    JsonNode longer = Shell.solve("0.16 --max 70000", out);
    assertThat(longer.path("blocks_reused").asLong()).isEqualTo(2);
    assertThat(longer.path("digest"))
        .isEqualTo(Shell.solve("0.16 --max 70000", directory.resolve("fresh")).path("digest"));

    Shell.run("period 0.16 --out", out).succeeded();
    assertThat(
            Shell.run("verify --json --samples 8", out).succeeded().json().path("checked").asLong())
        .isEqualTo(509_622);
    assertThat(Folder.at(out).list(""))
        .containsOnlyKeys("_job.json", "manifest.json", "values", "p_positions");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"subtract:squares --p-only", "allbut:1,4 --misere --remoteness", "0.07 --p-only"})
  void everyKindOfOneHeapTableExtends(String game) throws IOException {
    Shell.solve(game + " --max 250 --block-size 100", directory.resolve("grown"));
    assertThat(Shell.solve(game + " --max 700", directory.resolve("grown")).path("digest"))
        .isEqualTo(Shell.solve(game + " --max 700", directory.resolve("fresh")).path("digest"));
    Shell.run("verify", directory.resolve("grown")).succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --p-only", " --sorted"})
  void probeShowsSplittingMoves(String option) throws IOException {
    Shell.solve("kayles --heaps 2 --max 12" + option, directory);
    // Kayles' values begin 0 1 2 3 1 4 3 2.
    assertThat(Shell.run("probe --json", directory, "5,3").json().path("winning_moves"))
        .hasToString("[\"1,2,3\",\"3,3\"]");
    assertThat(Shell.run("probe", directory, "1,2,3").succeeded().out()).startsWith("1,2,3  P");
    Shell.run("probe", directory, "1,2,13").failed(2, "outside");
  }

  @ParameterizedTest
  @CsvSource({"'4,99', h1", "'99,4', h0", "99 --sorted, h1", "'99 --sorted', h0"})
  void theRowsOfWythoffsGame(String bounds, String along) throws IOException {
    Shell.solve("wythoff --block-size 150 --max " + bounds, directory);
    JsonNode rows =
        Shell.run("period --json --along " + along, "table:" + directory)
            .succeeded()
            .json()
            .path("rows");
    assertThat(rows.findValuesAsText("apparent_period")).startsWith("1", "3", "3", "6", "12");
    assertThat(rows.findValuesAsText("apparent_saltus")).startsWith("1", "3", "3", "6", "12");
    Shell.run("period --along h2", "table:" + directory).failed(2, "h0 or h1");
  }

  @Test
  void aSurveyAgreesWithPeriod() throws IOException {
    assertThat(
            Shell.run("survey 0.?5 --max 2500 --json --out", directory)
                .succeeded()
                .json()
                .path("games")
                .asLong())
        .isEqualTo(8);
    Shell.run("survey 0.?5 --max 99 --out", directory).failed(2, "--overwrite");
    assertThat(Shell.run("survey .?5 --max 2500 --out", directory).succeeded().err())
        .contains("finished already");
    Shell.run("survey 0.1? --max 2500 --overwrite --out", directory).succeeded();
    List<String> rows =
        Sparks.session().read().parquet(directory + "/periods").toJSON().collectAsList();
    assertThat(rows).hasSize(8).anyMatch(row -> row.contains("\"computed\":2500"));
    for (String row : rows) {
      JsonNode stored = new ObjectMapper().readTree(row);
      JsonNode alone = Shell.run("period --max 2500 --json", stored.path("game").asText()).json();
      alone.properties().removeIf(field -> field.getValue().isNull());
      assertThat(stored).isEqualTo(alone);
    }
    assertThat(Folder.at(directory).list(""))
        .containsOnlyKeys("_survey.json", "survey.json", "periods");
  }

  @Test
  void aSurveyResumesFromTheVerdictsThatItKept() throws IOException {
    SurveyFolder out =
        new SurveyFolder(
            Folder.at(directory),
            new SurveyFolder.Topic(
                SurveyFolder.Kind.PERIODS, "0.1?", 2500L, Goal.values(false), null),
            false);
    out.start();
    // No run could prove 0.14 so soon.
    PeriodSurvey easy =
        new PeriodSurvey(List.of(Problems.CATALOGUE.game("kayles")), false, false, 2500);
    out.keptOr(4, PeriodRow.class, () -> easy.decide(0));
    assertThat(
            Shell.run("survey 0.1? --max 2500 --json --out", directory)
                .json()
                .path("open")
                .asLong())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "0.6 --max 3000, 2500, 1, 1, position 2500 has grundy",
    "kayles --max 3000, 2500, 1, 1, position 2500 has grundy",
    "0.3F --max 200, 150, 1, 1, position 150 has grundy",
    "subtract:primes --max 200, 150, 1, 1, position 150 has grundy",
    "subtract:squares --max 200 --p-only, 39, 1, 1, position 39 is a P-position",
    "grundy --max 200, 150, 0, 0, position 150 has no row",
    "grundy --max 200, 150, 2, 0, position 150 has a repeated row"
  })
  void verifyNamesAForgedHeap(String line, long heap, int copies, long error, String problem)
      throws IOException {
    Tables.write(
        Problems.plan(line, 0),
        directory,
        honest -> new Forgery(honest, new long[] {heap}, copies, error, 0));
    Run run = Shell.run("verify", directory);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains(problem);
  }
}
