package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.core.storage.Checksums;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.testing.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Manifests that say what is false of their tables, although every checksum holds. */
class ForgedManifestTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PROVED =
      "{'proved':{'period':1,'preperiod':0,'saltus':0,'theorem':'Guy-Smith'}}";

  @TempDir Path directory;

  private Path solve(String problem) throws IOException {
    Path edges = Files.writeString(directory.resolve("e.csv"), "from,to\na,b\nb,c\n");
    Path table = directory.resolve("table");
    Shell.solve(
        problem
            .replace("EDGES", edges.toString())
            .replace("FIBONACCI", "rules:src/test/resources/rules/Fibonacci.java"),
        table);
    Shell.run("verify --trust-rules", table).succeeded();
    return table;
  }

  private static void forge(Path table, Consumer<ObjectNode> change) {
    ObjectNode json = Json.readIfIntact(Folder.at(table), Manifest.FILE).orElseThrow();
    change.accept(json);
    Json.write(Folder.at(table), Manifest.FILE, "_work", Durability.NOW, json);
  }

  private static void forge(Path table, String changes) {
    forge(
        table,
        json ->
            Uncheck.get(() -> JSON.readerForUpdating(json).readValue(changes.replace('\'', '"'))));
  }

  private static void assertNotValid(Path table, String cause) {
    Run run = Shell.run("verify --trust-rules", table);
    assertThat(run.status()).as(run.out() + run.err()).isEqualTo(1);
    assertThat(run.out()).startsWith("NOT VALID").contains(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "graph:EDGES|{'game':'take:2'}|table of a graph",
        "graph:EDGES|{'max':[2]}|table of a graph",
        "graph:EDGES|{'input':{'options':['--misere']}}|table of a graph",
        "graph:EDGES|{'loopy_values':true}|table of a graph",
        "graph:EDGES|" + PROVED + "|cannot prove",
        "FIBONACCI --max 6|{'game':'wythoff'}|not those of the game wythoff",
        "FIBONACCI --max 6|{'rules':{'sha256':'00'}}|stored source",
        "wythoff --from 5,5|" + PROVED + "|cannot prove",
        "wythoff --max 5|" + PROVED + "|cannot prove",
        "wythoff --max 5|{'digest':'0123456789abcdef'}|digest",
        "wythoff --max 5|{'game':'Wythoff'}|not written as",
        "wythoff --max 5|{'game':'wythoff --misere'}|unknown game",
        "wythoff --max 5|{'heaps':2}|options that no table",
        "wythoff --max 5|{'game':null}|manifest.json",
        "wythoff --max 5|{'totals':null}|manifest.json",
        "wythoff --max 5|{'layout':null}|manifest.json",
        "wythoff --max 5|{'max':'five'}|manifest.json",
        "wythoff --max 5|{'layout':{'block_shape':[0]}}|manifest.json",
        "wythoff --max 5|{'loopy':true}|options that no table",
        "wythoff --max 5|{'winner':'devil'}|options that no table",
        "wythoff --max 5|{'positions':37}|positions of",
        "wythoff --max 5 --p-only|{'layout':{'position_ranges':{'starts':[[0,1]]}}}|positions of",
        "cram:2x2|{'max':[9]}|options that no table",
        "cram:2x2 --from start|{'from':'start'}|options that no table",
        "cats-and-mouse:4|{'remoteness':true}|options that no table",
        "node-kayles:graph:EDGES|{'game':'Arc-Kayles:graph:/e.csv'}|not written as",
        "node-kayles:graph:EDGES|{'rules':{'sha256':'00'}}|not those of the game"
      })
  void noCommandTakesAFalseDescription(String problem, String changes, String cause)
      throws IOException {
    Path table = solve(problem);
    forge(table, changes);

    assertNotValid(table, cause);
    Shell.run("info", table).failed(1, cause);
    Shell.run("export", table).failed(1, cause);
    Shell.run("probe", table, "0").failed(1, cause);
    Shell.run("check --p-iff true", table).failed(1, cause);
    Shell.run("plot --out", directory.resolve("p.svg"), table).failed(1, cause);
    Shell.run("period --along h1", "table:" + table).failed(1, cause);
    Shell.run("eval", "table:" + table + "(0)").failed(1, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "wythoff --max 5|{'layout':{'method':'oracle'}}|layout",
        "wythoff --max 5|{'layout':{'blocks':7}}|layout",
        "wythoff --max 5|{'indexed_bytes':7}|size",
        "wythoff --from 5,5|{'layout':{'method':'rays'}}|layout",
        "graph:EDGES|{'layout':{'waves':7}}|layout",
        "graph:EDGES|{'layout':{'blocks':7}}|layout"
      })
  void whatInfoSaysOfTheFilesIsChecked(String problem, String changes, String cause)
      throws IOException {
    Path table = solve(problem);
    forge(table, changes);

    assertNotValid(table, cause);
  }

  @ParameterizedTest
  @CsvSource({"p_positions/nimbus-00000099.parquet", "values/nimbus-00000000.parquet"})
  void aListedFileOfNoBlockIsNotValid(String name) throws IOException {
    Path table = solve("wythoff --max 5 --p-only");
    Files.createDirectories(table.resolve(name).getParent());
    Files.copy(table.resolve("p_positions/nimbus-00000000.parquet"), table.resolve(name));
    forge(
        table,
        json ->
            json.withArray("files")
                .add(json.path("files").get(0).<ObjectNode>deepCopy().put("path", name)));

    assertNotValid(table, "of no block");
  }

  /** By these, a condition passes over pages. */
  @ParameterizedTest
  @CsvSource({
    "wythoff --max 5, values",
    "wythoff --max 5 --p-only, p_positions",
    "wythoff --from 5;5 --p-only, vertices",
    "kayles --heaps 2 --max 5, sequence",
    "graph:EDGES, values"
  })
  void falseStatisticsAreNotValid(String problem, String part) throws IOException {
    Path table = solve(problem.replace(';', ','));
    String name = part + "/nimbus-00000000.parquet";
    byte[] bytes = Files.readAllBytes(table.resolve(name));
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    footer
        .getRow_groups()
        .get(0)
        .getColumns()
        .get(1)
        .getMeta_data()
        .getStatistics()
        .setMax_value(new byte[8]);
    ByteArrayOutputStream forged = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, forged);
    System.arraycopy(forged.toByteArray(), 0, bytes, start, length);
    Files.write(table.resolve(name), bytes);
    forge(
        table,
        json ->
            json.findParents("path").stream()
                .filter(file -> file.path("path").asText().equals(name))
                .map(ObjectNode.class::cast)
                .forEach(
                    file -> {
                      int from = bytes.length - file.path("footer_bytes").asInt();
                      file.put("crc32c", Checksums.of(bytes))
                          .put(
                              "footer_crc32c",
                              Checksums.of(Arrays.copyOfRange(bytes, from, bytes.length)));
                    }));

    assertNotValid(table, "false statistics");
  }

  @Test
  void aPathDoesNotReadAsAnOption() throws IOException {
    Path table = solve("graph:EDGES");
    forge(table, "{'game':'graph:/e.csv --misere'}");

    assertThat(Shell.run("verify", table).out()).startsWith("valid: 'graph:/e.csv --misere'");
  }
}
