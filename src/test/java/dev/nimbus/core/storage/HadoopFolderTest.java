package dev.nimbus.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.solve.SolveJob;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Sparks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    assertThat(table.probe("12,20").outcome()).isEqualTo("P");
    new VerifyJob(Sparks.cluster(), folder, 1, 5).run(table, manifest);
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
}
