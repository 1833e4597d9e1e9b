package dev.nimbus.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.error.Failure;
import dev.nimbus.plan.Plan;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.SolveJob;
import dev.nimbus.spark.VerifyJob;
import dev.nimbus.table.Destination;
import dev.nimbus.table.Lease;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Prober;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.Table;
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
    SolveJob job = new SolveJob(Sparks.cluster(), Progress.SILENT, Lease.TERM);
    for (String line : List.of("nim:2 --max 20", "wythoff --max 20")) {
      Plan plan = Problems.plan(line, 130);
      job.run(new Destination(folder, Recipe.of(plan.problem()), true), plan, false);
    }
    Manifest manifest = Table.manifest(folder);
    Table table = Table.of(folder, manifest, false);
    assertThat(Prober.of(table).probe(new long[] {12, 20}).losing()).isTrue();
    new VerifyJob(Sparks.cluster(), Progress.SILENT).run(table, manifest, folder, 1, 5);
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
