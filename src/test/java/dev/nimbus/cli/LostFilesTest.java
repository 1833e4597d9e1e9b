package dev.nimbus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command replaces what it reads, or reaches outside the folder that it was given. */
class LostFilesTest extends RulesFiles {
  private static final String TAKE =
      "public class G implements dev.nimbus.game.CodeGame { public dev.nimbus.game.Code code() { return dev.nimbus.game.Code.of(\"0.33\"); } }";

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), text);
  }

  private Run run(String line) {
    return Shell.run(line.replace("DIR", directory.toString()));
  }

  /** Changes a stored file as someone would who also mends its checksum. */
  private void forge(String name, Consumer<ObjectNode> change) {
    Folder folder = Folder.at(table());
    ObjectNode json = Json.readIfIntact(folder, name).orElseThrow();
    change.accept(json);
    Json.write(folder, name, "", Durability.SCRATCH, json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      eval rules:DIR/G1.java(3) --report                                    | G1.java | this command reads
      eval nim(1)+{rules:DIR/G1.java(3)} --report                           | G1.java | this command reads
      eval node-kayles:graph:DIR/e1.csv(start)+*1 --report                  | e1.csv  | this command reads
      eval node-kayles:graph:DIR/e1.csv(start) --certificate                | e1.csv  | this command reads
      eval rules:DIR/G{n}.java(3) --for n=1..2 --report                     | G2.java | this command reads
      survey rules:DIR/G{n}.java --for n=1..2 --max 9 --report              | G2.java | this command reads
      solve rules:DIR/G{n}.java --for n=1..2 --max 9 --out DIR/t --report   | G2.java | this command reads
      solve graph:DIR/e{n}.csv --for n=1..2 --out DIR/t --report            | e2.csv  | this command reads
      plan graph:DIR/e1.csv --report                                        | e1.csv  | this command reads
      period rules:DIR/G1.java --certificate                                | G1.java | this command reads
      quotient rules:DIR/G1.java --certificate                              | G1.java | this command reads
      eval rules:DIR/G{n}.java(3) --for n=0..2 --report                     | G2.java | no file of rules
      eval rules:DIR/G1.java(3)+ --report                                   | G1.java | expected a game
      """)
  void anInputStaysEvenIfTheCommandFailsBeforeReadingIt(String line, String name, String said)
      throws IOException {
    for (int n = 1; n <= 2; n++) {
      file("G" + n + ".java", TAKE);
      file("e" + n + ".csv", "1,2\n2,3\n");
    }
    String before = Files.readString(directory.resolve(name));
    Run run = run(line + " DIR/" + name + " --overwrite");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(said);
    assertThat(directory.resolve(name)).hasContent(before);
    assertThat(directory.resolve("t")).doesNotExist();
  }

  @Test
  void soDoesAFileThatAFolderOfEdgesLinksTo() throws IOException {
    Path edges = file("e.csv", "1,2\n");
    Files.createSymbolicLink(
        Files.createDirectory(directory.resolve("graph")).resolve("part.csv"), edges);
    run("plan graph:DIR/graph --overwrite --report DIR/e.csv").failed(2, "this command reads");
    assertThat(edges).hasContent("1,2\n");
  }

  @Test
  void aTableDoesNotReplaceTheEdgesThatItIsMadeFrom() throws IOException {
    file("e1.csv", "1,2\n2,3\n");
    run("solve graph:DIR/e{n}.csv --for n=1 --out DIR/f").succeeded();
    run("solve node-kayles:graph:DIR/f/n=1/edges --out DIR/f/n=1 --overwrite")
        .failed(2, "is a part of the table");
    run("solve graph:DIR/f/n={k}/edges --for k=1 --out DIR/f --overwrite")
        .failed(2, "is a part of the table");
    run("verify DIR/f/n=1").succeeded();
  }

  @Test
  void aRunMayNotNameAPlaceOutsideItsTable() throws IOException {
    Path mine = file("mine/done/1/notes.txt", "mine");
    solve("nim:2", "--max 3").succeeded();
    Files.createDirectories(table().resolve("_work/run-x"));
    for (String name : List.of("_job.json", "manifest.json")) {
      forge(name, json -> json.put("run", "x/../../../mine"));
    }
    solve("nim:2", "--max 3").failed(1, "x/../../../mine");
    Shell.run("info", table()).failed(1, "x/../../../mine");
    solve("nim:2", "--max 3 --overwrite").succeeded();
    assertThat(mine).hasContent("mine");
  }

  @Test
  void norMayAFile() throws IOException {
    solve("nim:2", "--max 3").succeeded();
    Files.move(table().resolve(Part.VALUES.path(0)), directory.resolve("nimbus-00000000.parquet"));
    forge(
        "manifest.json",
        json ->
            ((ObjectNode) json.path("files").path(1))
                .put("path", "values/../../nimbus-00000000.parquet"));
    for (String command : List.of("info", "export")) {
      Shell.run(command, table()).failed(1, "no file of a table");
    }
    assertThat(Shell.run("verify", table()).status()).isEqualTo(1);
    assertThat(solve("nim:2", "--max 3").succeeded().err()).contains("manifest.json is damaged");
    Shell.run("verify", table()).succeeded();
  }

  @Test
  void norMayAMemberOfAFamily() throws IOException {
    run("solve nim:2 --max 3 --out DIR/n=1").succeeded();
    solve("take:{n}", "--for n=1 --max 3").succeeded();
    forge("_family.json", json -> json.withArray("members").addObject().put("../n", 1));
    Shell.run("export", table()).failed(1, "../n=1");
    solve("allbut:{k}", "--for k=1 --max 3 --overwrite").failed(1, "../n=1");
    run("verify DIR/n=1").succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"_work", "_work/run-RUN", "values", "_index"})
  void norMayALink(String name) throws IOException {
    List<Path> mine =
        List.of(
            file("mine/done/notes.txt", "mine"),
            file("mine/lease", "mine"),
            file("mine/nimbus-00000007.parquet", "mine"));
    solve("nim:2", "--max 3").succeeded();
    Folder folder = Folder.at(table());
    String link = name.replace("RUN", Manifest.read(folder).job().run());
    folder.delete(link);
    Files.createDirectories(table().resolve(link).getParent());
    Files.createSymbolicLink(table().resolve(link), directory.resolve("mine"));
    Run run = solve("nim:2", "--max 3");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("is a link");
    assertThat(mine).allSatisfy(file -> assertThat(file).hasContent("mine"));
  }

  @Test
  void replacingAFamilyRemovesOnlyItsOwnTables() throws IOException {
    solve("take:{n}", "--for n=2..5 --max 9").succeeded();
    Path index = file("table/n=3/_index/mine.txt", "mine");
    run("solve kayles --max 9 --overwrite --out DIR/table/n=4").succeeded();
    Folder.at(table()).delete("n=5");
    Path manifest = file("table/n=5/manifest.json", "mine");
    solve("allbut:{n}", "--for n=1 --max 9 --overwrite").succeeded();
    assertThat(index).hasContent("mine");
    assertThat(manifest).hasContent("mine");
    assertThat(table().resolve("n=3").toFile().list()).containsExactly("_index");
    assertThat(table().resolve("n=2")).doesNotExist();
    run("verify DIR/table/n=4").succeeded();
  }

  @ParameterizedTest
  @CsvSource({"survey, survey", "solve, family"})
  void aReplacementThatFailsLeavesTheOldOneReadable(String command, String name)
      throws IOException {
    String options = " --for n=1..2 --max 99 --out DIR/" + name;
    run(command + " take:{n}" + options).succeeded();
    String rows = run("export DIR/" + name).succeeded().out();
    file(
        "Bad.java",
        "public record Bad(int n) implements dev.nimbus.game.HeapGame { public int heaps() { return 1; } public void options(long[] p, dev.nimbus.game.Options out) { if (p[0] == 50) throw new IllegalStateException(); } }");
    assertThat(run(command + " rules:DIR/Bad.java --overwrite" + options).err())
        .contains("are broken");
    assertThat(run("export DIR/" + name).succeeded().out()).isEqualTo(rows);
    assertThat(run(command + " take:{n}" + options).succeeded().err()).contains("finished already");
  }
}
