package dev.nimbus.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.solve.SolveJob;
import dev.nimbus.engine.verify.TableCheck;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopFolderTest {
  @TempDir Path directory;

  @Test
  void aTableLivesOnAHadoopFileSystem() throws IOException {
    // ViewFs is a Hadoop file system that needs no server.
    Map<String, String> mount =
        Map.of("fs.viewfs.mounttable.test.link./data", directory.toUri().toString());
    Folder folder = Folder.at("viewfs://test/data/my table", "", mount);

    for (String line : List.of("nim:2 --max 20", "wythoff --max 20")) {
      Plan plan = Problems.plan(line, 130);
      new SolveJob(plan, Sparks.cluster()).run(folder, true, false);
    }
    Manifest manifest = Manifest.read(folder);
    BlockTable table = Problems.CATALOGUE.open(folder, manifest, false).asBlockTable();
    assertThat(table.probe("12,20").outcome().letter()).isEqualTo("P");
    new VerifyJob(Sparks.cluster(), folder, 1, 5).run(table, TableCheck.of(table), manifest);
    assertThat(folder.list(""))
        .containsOnlyKeys("_job.json", "manifest.json", "values", "p_positions");
    assertThat(folder.createIfAbsent("manifest.json", new byte[0])).isFalse();
  }

  @Test
  void anUnknownSchemeIsNamed() {
    assertThatThrownBy(() -> Folder.at("nosuch://place/table", "", Map.of()))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("scheme \"nosuch\"");
  }

  @Test
  void localNamesNeedNoHadoop() {
    assertThat(Folder.at("moore:4,2/t", "/base", Map.of()).path("x"))
        .isEqualTo("/base/moore:4,2/t/x");
    assertThat(Folder.at("file:///a b/c%20d", "/base", Map.of()).path("")).isEqualTo("/a b/c d");
  }

  /**
   * As on HDFS, a rename replaces nothing, and a thread that is interrupted can make no request.
   */
  public static final class Strict extends RawLocalFileSystem {
    /** The attempt that is interrupted as soon as anything has been deleted. */
    static volatile Thread loser;

    @Override
    public URI getUri() {
      return URI.create("strict:///");
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
      return !pathToFile(to).exists() && pathToFile(from).renameTo(pathToFile(to));
    }

    @Override
    public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) {
      loser.interrupt();
      return pathToFile(path).delete();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows", "damaged"})
  void anInterruptedAttemptLeavesAWholeFile(String before) throws IOException {
    Folder folder =
        Folder.at("strict:" + directory, "", Map.of("fs.strict.impl", Strict.class.getName()));
    Path block = Files.writeString(directory.resolve("block"), before);
    Files.setLastModifiedTime(block, FileTime.fromMillis(0));
    Files.writeString(directory.resolve("attempt"), "rows");
    Strict.loser = Thread.currentThread();
    try {
      folder.move("attempt", "block");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(block).hasContent("rows");
    assertThat(Files.getLastModifiedTime(block).toMillis() == 0).isEqualTo(before.equals("rows"));
    assertThat(directory.resolve("attempt")).doesNotExist();
  }

  @Test
  void noNameLeadsOutsideAFolder() {
    for (String location : List.of(directory + "/t", "strict:" + directory + "/t")) {
      Folder folder = Folder.at(location, "", Map.of("fs.strict.impl", Strict.class.getName()));
      assertThatThrownBy(() -> folder.size("_work/../../mine"))
          .hasMessageContaining("leads outside");
      assertThat(folder.exists("edges..1")).isFalse();
    }
  }
}
