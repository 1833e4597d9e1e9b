package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Reference;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCommandTest {
  @TempDir Path directory;

  private Path table(String problem, long blockSize) throws IOException {
    Tables.write(Problems.plan(problem, blockSize), directory.resolve("table"));
    return directory.resolve("table");
  }

  private static List<String> terms(Run run) {
    return run.succeeded().out().lines().map(line -> line.split(" ")[1]).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wythoff:3 --max 11 --remoteness",
        "wythoff --max 90 --sorted --p-only",
        "chomp:4x6",
        "cram:3x3"
      })
  void csvHasEveryRowInOrder(String problem) throws IOException {
    Part part = problem.contains("p-only") ? Part.P_POSITIONS : Part.VALUES;
    List<String> lines =
        Shell.run("export --format csv", table(problem, 100)).succeeded().out().lines().toList();
    assertThat(lines.get(0))
        .isEqualTo(String.join(",", Problems.columns(Problems.parse(problem), part)));
    assertThat(lines.subList(1, lines.size()))
        .isEqualTo(
            Reference.rows(Problems.parse(problem), part).stream()
                .map(row -> row.toString().replaceAll("[\\[\\] ]", ""))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"moves:1,0+/0,2/1,1 --max 40,25", "wythoff --max 25 --sorted"})
  void aBFileOfTwoHeapsGoesByWholeAntidiagonals(String problem) throws IOException {
    Map<List<Long>, Long> values = new HashMap<>();
    Reference.rows(Problems.parse(problem.replace(" --sorted", "")), Part.VALUES)
        .forEach(row -> values.put(row.subList(0, 2), row.get(2)));
    List<String> expected = new ArrayList<>();
    for (long sum = 0; sum <= 25; sum++) {
      for (long h0 = 0; h0 <= sum; h0++) {
        expected.add(expected.size() + " " + values.get(List.of(h0, sum - h0)));
      }
    }
    Path table = table(problem, 100);
    assertThat(Shell.run("export --format bfile", table).out().lines()).isEqualTo(expected);
    assertThat(Shell.run("export --format bfile --limit 12", table).out().lines())
        .isEqualTo(expected.subList(0, 12));
  }

  @Test
  void aBFileOfOneHeap() throws IOException {
    Path table = table("subtract:squares --max 20", 0);
    assertThat(Shell.run("export --format bfile", table).out())
        .isEqualTo(Shell.run("sequence subtract:squares --max 20").out());
    // OEIS A030193.
    assertThat(terms(Shell.run("export --format bfile --p-only", table)))
        .containsExactly("0", "2", "5", "7", "10", "12", "15", "17", "20");
  }

  @Test
  void aVertexStaysTextInASpreadsheet() throws IOException {
    Path edges =
        Files.writeString(directory.resolve("edges.csv"), "src,dst\n=1+1,@a\n@a,\"x,\"\"y\"\"\"\n");
    Shell.solve("graph:" + edges, directory.resolve("graph"));
    assertThat(Shell.run("export", directory.resolve("graph")).out().lines())
        .containsExactlyInAnyOrder(
            "vertex,grundy,layer", "'=1+1,0,2", "'@a,1,1", "\"x,\"\"y\"\"\",0,0");
    Shell.run("export --format bfile", directory.resolve("graph")).failed(2, "--format csv");
  }

  @Test
  void aFileIsReplacedOnlyWhenAsked() throws IOException {
    Path table = table("nim:2 --max 1", 0);
    Path file = Files.writeString(directory.resolve("mine.csv"), "mine");
    Shell.run("export --out", file, table).failed(2, "--overwrite");
    Shell.run("export --overwrite --part edges --out", file, table).failed(2, "no edges");
    assertThat(file).hasContent("mine");
    assertThat(
            Shell.run("export --json --overwrite --p-only --out", file, table)
                .json()
                .path("rows")
                .asInt())
        .isEqualTo(2);
    assertThat(file).hasContent("h0,h1\n0,0\n1,1\n");
  }

  @Test
  void aTableIsNeverWrittenInto() throws IOException {
    Path table = table("nim:2 --max 1", 0);
    Path link = Files.createSymbolicLink(directory.resolve("link"), table.resolve("manifest.json"));
    for (Path file : List.of(table.resolve("values/a.csv"), table.resolve("manifest.json"), link)) {
      Shell.run("export --overwrite --out", file, table).failed(2, "would spoil the table");
    }
    Shell.run("export --out", table.resolve("beside.csv"), table).succeeded();
    Shell.run("verify", table).succeeded();
  }

  @Test
  void aLinkIsFollowed() throws IOException {
    Path file = Files.writeString(directory.resolve("file"), "old");
    Path link = Files.createSymbolicLink(directory.resolve("link"), file);
    Shell.run("export --overwrite --out", link, table("nim:2 --max 0", 0)).succeeded();
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("h0,h1,grundy\n0,0,0");
  }
}
