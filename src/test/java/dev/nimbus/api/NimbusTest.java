package dev.nimbus.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.testing.Sparks;
import java.nio.file.Path;
import java.util.List;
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
}
