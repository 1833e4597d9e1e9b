package dev.nimbus.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NimbusTest {
  @TempDir Path directory;

  @Test
  void aJobRunsOnTheCallersSessionAndItsTableIsProbed() {
    SparkSession spark = Sparks.session();
    GameTable solved =
        Nimbus.solve(spark, "wythoff", directory.toString(), "--max", "200", "--remoteness");
    assertThat(spark.read().parquet(directory + "/p_positions").count())
        .isEqualTo(solved.pPositions());
    GameTable table = Nimbus.open(directory.toString());
    assertThat(List.of(table.game(), table.positions(), table.digest()))
        .containsExactly("wythoff", 201L * 201, solved.digest());
    Probe probe = table.probe("100 200");
    assertThat(probe).hasToString("100,200 N");
    assertThat(probe.grundy()).hasValue(253);
    assertThat(probe.winningMoves()).hasValue(List.of("100,162"));
    assertThat(table.probe("1,2").remoteness()).hasValue(2);
  }

  @Test
  void storedRulesRunOnlyWhenTrusted() {
    String out = directory.toString();
    GameTable solved =
        Nimbus.solve(Sparks.session(), "rules:jobs/FibonacciNim.java", out, "--max=20", "--p-only");
    assertThat(solved.probe("20,19").winningMoves()).hasValue(List.of("18,4"));
    assertThat(Nimbus.openTrustingRules(out).probe("20,19").winningMoves())
        .hasValue(List.of("18,4"));
    assertThat(Nimbus.open(out).probe("20,19").winningMoves()).isEmpty();
    assertThat(Nimbus.open(out).probe("20,19").grundy()).isEmpty();
  }

  @Test
  void failuresSayWhatTheCommandLineWould() {
    String out = directory.toString();
    assertThatThrownBy(() -> Nimbus.open(out))
        .isInstanceOfSatisfying(NimbusException.class, e -> assertThat(e.exitStatus()).isEqualTo(2))
        .hasMessageContaining("there is no table");
    assertThatThrownBy(() -> Nimbus.solve(Sparks.session(), "nim:2", out, "--maximum", "3"))
        .isInstanceOf(NimbusException.class)
        .hasMessageContaining("--maximum");
  }

  @Test
  void aTypedRequestWritesTheTableThatWordsDo() {
    GameTable typed =
        Nimbus.solve(
            Sparks.session(),
            new SolveRequest("kayles").max(20).heaps(2).sorted().pOnly().blockSize(100),
            directory + "/typed");
    GameTable worded =
        Nimbus.solve(
            Sparks.session(),
            "kayles",
            directory + "/worded",
            "--max",
            "20",
            "--heaps",
            "2",
            "--sorted",
            "--p-only");
    assertThat(typed.positions()).isEqualTo(21 * 22 / 2);
    assertThat(typed.digest()).isEqualTo(worded.digest());
    GameTable other =
        Nimbus.solve(
            Sparks.session(),
            new SolveRequest("nim:2").max(3, 4).misere().remoteness().overwrite(),
            directory + "/typed");
    assertThat(other.probe("1,0").outcome()).isEqualTo("P");
    assertThat(other.probe("1,0").remoteness()).hasValue(1);
    assertThatThrownBy(
            () ->
                Nimbus.solve(
                    Sparks.session(), new SolveRequest("cram:2x2").max(3), directory + "/bad"))
        .isInstanceOf(NimbusException.class)
        .hasMessageContaining("is for games on heaps");
  }

  @Test
  void aTypedRequestReadsAGraph() throws IOException {
    Path edges =
        Files.writeString(directory.resolve("edges.csv"), "w,a,b\n9,x,y\n9,y,x\n9,z,end\n");
    GameTable table =
        Nimbus.solve(
            Sparks.session(),
            new SolveRequest("graph:" + edges).header(true).columns("a", "b").loopy(),
            directory + "/graph");
    assertThat(Stream.of("x", "z", "end").map(vertex -> table.probe(vertex).outcome()))
        .containsExactly("D", "N", "P");
  }

  @Test
  void periodsAreProvedRefutedOrOpen() {
    PeriodResult kayles = Nimbus.period(new PeriodRequest("kayles"));
    assertThat(kayles.status()).isEqualTo(PeriodResult.Status.PROVED);
    assertThat(kayles.proved()).hasValue(new PeriodResult.Repetition(12, 71, 0));
    assertThat(kayles.theorem()).isPresent();
    PeriodResult early = Nimbus.period(new PeriodRequest("kayles").claim(12, 70, 0));
    assertThat(early.status()).isEqualTo(PeriodResult.Status.REFUTED);
    assertThat(early.counterexample()).hasValue(70L);
    PeriodResult officers = Nimbus.period(new PeriodRequest("0.6").max(1000));
    assertThat(officers.status()).isEqualTo(PeriodResult.Status.OPEN);
    assertThat(officers.computed()).isEqualTo(1000);
    assertThatThrownBy(() -> Nimbus.period(new PeriodRequest("kayles").misere()))
        .isInstanceOf(NimbusException.class);
  }

  @Test
  void sumsAreEvaluated() {
    Evaluation sum = Nimbus.evaluate("nim(3,5) + *4");
    assertThat(sum.nimber()).isEqualTo("*2");
    assertThat(sum.grundy()).hasValue(BigInteger.TWO);
    assertThat(sum.winningMoves()).containsExactly("nim(1,5) + *4");
    assertThat(Nimbus.evaluate("*w").grundy()).isEmpty();
    assertThat(Nimbus.evaluateMisere("nim(1,1,1)").outcome()).isEqualTo("P");
  }
}
