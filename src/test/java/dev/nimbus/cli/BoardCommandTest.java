package dev.nimbus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoardCommandTest {
  @TempDir Path directory;

  @Test
  void probeDrawsTheBarAndItsBites() throws IOException {
    Shell.solve("CHOMP:3X4 --p-only --block-size 8", directory);
    assertThat(Shell.run("probe", directory, "start", "2,1").succeeded().out().lines())
        .containsExactly(
            "4,4,4  N  wins by moving to 4,2,2",
            "               bite (2,3)",
            "  ....         ....",
            "  ....         ..oo",
            "  ....         ..oo",
            "2,1,0  P",
            "  ..",
            "  .");
    assertThat(Shell.run("verify --json", directory).succeeded().json().path("checked").asLong())
        .isEqualTo(34);
    for (String outside : List.of("0,0,0", "1,2", "5", "1,1,1,1")) {
      Shell.run("probe", directory, outside).failed(2, "outside the table", "longest first");
    }
  }

  @Test
  void boardsAreReadAsPeopleWriteThem() throws IOException {
    Shell.solve("geography:2x3 --remoteness --block-size 40", directory);
    byte[] input =
        "square,taken\r\n# a remark\r\n#../.A.\r\n\"X . . / . a .\"\r\n4,1\r\n".getBytes(UTF_8);
    assertThat(Shell.feed(input, "probe --json", directory, "-").succeeded().out().lines())
        .hasSize(3)
        .allMatch(line -> line.startsWith("{\"position\":\"x../.A.\""));
    assertThat(Shell.run("probe", directory, "xxx/.Ax").out().lines())
        .containsExactly(
            "xxx/.Ax  N  grundy 1  remoteness 1  wins by moving to xxx/Axx",
            "  xxx   xxx",
            "  .Ax   Aox");
    assertThat(Shell.run("probe --json", directory, "start").json().path("position").asText())
        .isEqualTo(".../.A.");
    for (String bad : List.of(".../...", "A../..A", "A../..", "A.....", "A../.../...", "4,16")) {
      Shell.run("probe", directory, bad).failed(2, "bad position", "2 rows of 3 squares", "one A");
    }
    Shell.feed("#../..\n".getBytes(UTF_8), "probe", directory, "-").failed(2, "line 1");
    Shell.run("period --along h1", "table:" + directory).failed(2, "two heaps");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chomp:30x30|118,264,581,564,861,423 positions",
        "chomp:30x30 --p-only|118,264,581,564,861,423 positions",
        "chomp:50x50|1.01e+29 positions",
        "chomp:65x2|at most 64 rows",
        "cram:7x8|72,057,594,037,927,936 positions",
        "cram:8x8|2^64 positions",
        "geography:99999x99999|more than 64 bits",
        "cram:0x3|at least one row",
        "cram:3,4|write cram:RxC",
        "geography:3x3,power=0|at least 1",
        "cram:3x3 --max 5|--max is for games on heaps",
        "chomp:3x3 --sorted|--sorted is for games on heaps"
      })
  void badBoardsAreRefusedAtOnce(String line, String cause) {
    Shell.run("solve " + line + " --out", directory.resolve("table")).failed(2, cause);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void aBoardIsNoHeap() throws IOException {
    Shell.run("sequence cram:2x2 --max 4").failed(2, "played on a board");
    Shell.solve("kayles --max 9", directory);
    Shell.run("solve cram:2x2 --out", directory).failed(2, "holds a table of 0.77");
  }
}
