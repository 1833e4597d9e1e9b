package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimbus.testing.Forgery;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyCommandTest {
  private static final String PROBLEM = "wythoff --max 39";

  @TempDir Path table;

  private String problem() throws IOException {
    Run run = Shell.run("verify --json", table);
    assertThat(run.status()).as(run.err()).isEqualTo(1);
    assertThat(run.json().path("valid").asBoolean(true)).isFalse();
    return run.json().path("problem").asText();
  }

  @ParameterizedTest
  @CsvSource({
    "'wythoff --max 39', 1600",
    "'moore:3,2 --max 9 --sorted --p-only', 220",
    "'euclid:grossman --max 30 --misere', 900"
  })
  void aRightTableGivesBothCounts(String problem, long positions) throws IOException {
    Shell.solve(problem + " --block-size 300", table);
    JsonNode json = Shell.run("verify --json --samples 200", table).succeeded().json();
    assertThat(json.path("valid").asBoolean()).isTrue();
    assertThat(json.path("checked").asLong()).isEqualTo(positions);
    assertThat(json.path("sampled").asLong()).isBetween(50L, 200L);
    assertThat(json.path("problem").isNull()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"1, 1, has grundy", "0, 0, has no row", "2, 0, has a repeated row"})
  void aWrongRowIsNamedByItsPosition(int copies, long error, String cause) throws IOException {
    Tables.write(
        Problems.plan(PROBLEM, 400),
        table,
        honest -> new Forgery(honest, new long[] {19, 7}, copies, error, 0));
    assertThat(problem()).startsWith("position 19,7 " + cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "values/nimbus-00000002.parquet",
        "p_positions/nimbus-00000000.parquet",
        "manifest.json"
      })
  void aDamagedFileIsNamed(String name) throws IOException {
    Tables.write(Problems.plan(PROBLEM, 400), table);
    Path file = table.resolve(name);
    byte[] intact = Files.readAllBytes(file);
    for (int at : new int[] {0, 30, intact.length - 6}) {
      byte[] flipped = intact.clone();
      flipped[at] ^= 1;
      Files.write(file, flipped);
      assertThat(problem()).contains(name);
    }
    Files.write(file, Arrays.copyOf(intact, intact.length / 2));
    assertThat(problem()).contains(name);
    Files.delete(file);
    assertThat(problem()).contains(name, "missing");
  }

  @Test
  void aStrayFileIsNamed() throws IOException {
    Tables.write(Problems.plan(PROBLEM, 400), table);
    Files.copy(
        table.resolve("values/nimbus-00000000.parquet"), table.resolve("values/copy.parquet"));
    assertThat(problem()).contains("values/copy.parquet");
  }

  @Test
  void probeStopsAtDamage() throws IOException {
    Tables.write(Problems.plan(PROBLEM + " --p-only", 0), table);
    Files.delete(table.resolve("p_positions/nimbus-00000000.parquet"));
    Shell.run("probe", table, "3,5").failed(1, "nimbus-00000000.parquet is missing");
    Shell.run("info", table).failed(1, "nimbus-00000000.parquet is missing");
  }
}
