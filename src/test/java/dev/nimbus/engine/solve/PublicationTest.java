package dev.nimbus.engine.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.testing.MethodId;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Reference;
import dev.nimbus.testing.Sparks;
import dev.nimbus.testing.Tables;
import dev.nimbus.testing.WatchedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicationTest {
  private static final Plan PLAN = Problems.plan("wythoff --max 11", MethodId.RAYS, 4, 4);

  @TempDir Path directory;

  private static Manifest solve(Plan plan, Folder folder, boolean overwrite) {
    return Problems.job(plan, Sparks.cluster()).run(folder, overwrite, false).manifest();
  }

  @Test
  void aNewTablesFilesHaveTheirNamesBeforeTheirReceipts() {
    WatchedFolder folder = WatchedFolder.at(directory);
    solve(PLAN, folder, false);
    List<String> log = folder.log();
    int lastReceipt = ListUtils.indexOf(reversed(log), line -> line.contains("/done/"));
    assertThat(log.subList(log.size() - lastReceipt, log.size()))
        .isNotEmpty()
        .noneMatch(line -> line.matches("(move|create) .*nimbus-.*"));
  }

  private static List<String> reversed(List<String> lines) {
    List<String> reversed = new ArrayList<>(lines);
    Collections.reverse(reversed);
    return reversed;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatTheManifestNamesIsOnDiskBeforeIt(boolean overwrite) throws IOException {
    if (overwrite) {
      Tables.write(Problems.plan("nim:2 --max 3", 0), directory);
    }
    WatchedFolder folder = WatchedFolder.at(directory);
    Manifest manifest = solve(PLAN, folder, overwrite);
    List<String> log = folder.log();
    int named = ListUtils.indexOf(log, line -> line.endsWith(" " + Manifest.FILE));
    assertThat(log.subList(0, named))
        .containsAll(manifest.files().stream().map(file -> "force " + file.path()).toList())
        .contains("force values", "force p_positions", "force " + log.get(named).split(" ")[1]);
    assertThat(log.subList(named, log.size())).contains("force ");
  }

  @Test
  void sparkRefusesTheFolderOfAnUnfinishedTable() {
    PendingTable pending =
        PendingTable.start(Folder.at(directory), PLAN.job()).placed(List.of(Part.VALUES));
    SolveJob.solveBlock(pending, PLAN, new BlockExchange(pending.messages(), PLAN.partition(), 0));
    assertThat(directory.resolve(Part.VALUES.path(0))).exists();
    assertThatThrownBy(() -> Sparks.session().read().parquet(directory + "/values").count())
        .hasStackTraceContaining(Part.UNFINISHED);
  }

  @Test
  void aJobOfManyBlocksResumesInLittleMemoryAndIsIndexed() throws IOException {
    Plan plan = Problems.plan("nim:2 --max 46,45", MethodId.RAYS, 1, 1);
    PendingTable pending =
        PendingTable.start(Folder.at(directory), plan.job()).placed(List.of(Part.VALUES));
    for (long block :
        IntStream.range(0, 85)
            .mapToObj(plan.partition()::wave)
            .flatMapToLong(LongStream::of)
            .toArray()) {
      SolveJob.solveBlock(
          pending, plan, new BlockExchange(pending.messages(), plan.partition(), block));
    }
    try (Stream<Path> work = Files.walk(directory.resolve(Job.WORK))) {
      assertThat(work.filter(Files::isDirectory))
          .allMatch(each -> each.toFile().list().length <= 256);
    }
    ResumeScan scan = new ResumeScan(pending);
    LongAdder heard = new LongAdder();
    Tasks counting =
        new Tasks() {
          @Override
          public <R> List<R> run(long[] items, Task<R> task, Consumer<R> done) {
            List<R> results = Tasks.HERE.run(items, task, done);
            heard.add(SerializationUtils.serialize(new ArrayList<>(results)).length);
            return results;
          }
        };
    int done = scan.reusable(plan, counting).size();
    scan.contents(counting);
    assertThat(heard.sum()).isLessThan(250L * done);

    Manifest manifest = solve(plan, pending.folder(), false);
    assertThat(manifest.files())
        .extracting(TableFile::path)
        .hasSize(2)
        .allMatch(path -> path.startsWith("_index/"));
    BlockTable table = Tables.open(directory);
    assertThat(Tables.rows(table, Part.VALUES))
        .isEqualTo(Reference.rows(plan.problem(), Part.VALUES));
    assertThat(table.probe("46,9").moves()).containsExactly("9,9");
    assertThat(manifest.bytes())
        .isEqualTo(
            Stream.of("values", "p_positions", "_index")
                .mapToLong(name -> FileUtils.sizeOfDirectory(directory.resolve(name).toFile()))
                .sum());

    Files.delete(directory.resolve(Part.VALUES.path(1)));
    assertThat(solve(plan, pending.folder(), false).digest()).isEqualTo(manifest.digest());
    assertThat(directory.resolve("_index").toFile().list()).hasSize(2);
    assertThat(Tables.open(directory).probe("0,1").grundy()).isEqualTo(1);
  }
}
