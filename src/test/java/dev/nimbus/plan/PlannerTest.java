package dev.nimbus.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.testing.Problems;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlannerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "wythoff --max 16383|RAYS",
        "moves:1,0+/0,1+/2,1 --max 20,1000000|RAYS",
        "wythoff:3 --max 8191 --p-only|SIEVE",
        "moore:4,2 --max 63|BOXES",
        "moore:4,2 --max 63 --sorted|BOXES",
        "moore:4,2 --max 255 --p-only|SIEVE",
        "euclid --max 4095|PLAIN",
        "slow:12,11 --max 12 --sorted|PLAIN",
        "wythoff:14 --max 1|PLAIN"
      })
  void theMethodFollowsTheStructure(String line, Method method) {
    assertThat(Problems.plan(line, 0).method()).isEqualTo(method);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wythoff --max 16383",
        "wythoff --max 3000000",
        "wythoff:3 --max 21543",
        "wythoff:3 --max 8191 --p-only",
        "moore:6,3 --max 31",
        "nim:30 --max 1",
        "nim:1 --max 4000000000"
      })
  void blocksAreManyAndFitTheMemory(String line) {
    long memory = 100L << 20;
    Estimate estimate = Estimate.of(new Planner(2, memory, 0).plan(Problems.parse(line)), 2);
    assertThat(estimate.taskBytes()).isLessThanOrEqualTo(memory);
    assertThat(estimate.blocks()).isGreaterThanOrEqualTo(16);
  }

  @Test
  void aLargeClusterIsKeptBusy() {
    Plan plan = new Planner(256, 400L << 20, 0).plan(Problems.parse("wythoff:3 --max 21543"));
    Estimate estimate = Estimate.of(plan, 256);
    assertThat(estimate.blocks() / estimate.waves()).isGreaterThan(256);
  }

  @Test
  void anObstacleGivesTheNumbers() {
    Estimate estimate = Estimate.of(Problems.plan("wythoff --max 99999", 0), 2);
    assertThat(estimate.obstacle(1L << 30, 1L << 40)).isEmpty();
    assertThat(estimate.obstacle(1L << 30, 5_000_000).orElseThrow())
        .contains("10,000,000,000 positions", "5.0 MB is free", "--force");
    assertThat(estimate.obstacle(1_000_000, 1L << 40).orElseThrow())
        .contains("memory but has 1.0 MB", "-Xmx");
  }
}
