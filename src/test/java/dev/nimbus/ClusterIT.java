package dev.nimbus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimbus.family.graph.GraphGoal;
import dev.nimbus.table.format.Part;
import dev.nimbus.testing.GameJar;
import dev.nimbus.testing.Graphs;
import dev.nimbus.testing.OwnGames;
import dev.nimbus.testing.Problems;
import dev.nimbus.testing.Program;
import dev.nimbus.testing.Reference;
import dev.nimbus.testing.Run;
import dev.nimbus.testing.StandaloneCluster;
import dev.nimbus.testing.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The job jar on a real cluster, through {@code nimbus submit}. */
class ClusterIT {
  @TempDir static Path sparkHome;
  private static StandaloneCluster cluster;

  @TempDir Path directory;

  @BeforeAll
  static void start() throws Exception {
    cluster = new StandaloneCluster(sparkHome);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  private Program submit(String command) throws IOException {
    return Program.start(
        directory,
        cluster.environment(),
        Program.LAUNCHER,
        "submit " + cluster.options() + " -- " + command);
  }

  @Test
  void aJobOutlivesAnExecutor() throws Exception {
    Files.writeString(directory.resolve("job.args"), "solve wythoff --max 1023 --json");
    List<Integer> logged =
        List.of(cluster.executorLogs(0).length(), cluster.executorLogs(1).length());
    Run submitted;
    try (Program job = submit("@job.args --block-size 17000 --out table")) {
      job.await(() -> solvesBlocks(0, logged.get(0)) && solvesBlocks(1, logged.get(1)));
      assertThat(cluster.killExecutor(0)).isTrue();
      assertThat(directory.resolve("table/manifest.json")).doesNotExist();
      submitted = job.finish().succeeded();
    }
    assertThat(submitted.err()).contains("Lost executor");
    Run local =
        Program.start(directory, Map.of(), Program.LAUNCHER, "@job.args --out local")
            .finish()
            .succeeded();
    assertThat(submitted.json().path("digest")).isEqualTo(local.json().path("digest"));
    assertThat(submitted.json().path("grundy_sum").asLong()).isEqualTo(669_469_906L);
    assertThat(
            Program.start(directory, Map.of(), Program.LAUNCHER, "verify table")
                .finish()
                .succeeded()
                .out())
        .startsWith("valid");
  }

  @Test
  void guessesAreConfirmedOnTheCluster() throws Exception {
    String period = "period 0.16 --max 40000 --json";
    int logged = (cluster.executorLogs(0) + cluster.executorLogs(1)).split("Finished task").length;
    Run local = Program.start(directory, Map.of(), Program.LAUNCHER, period).finish();
    assertThat(submit(period).finish().succeeded().json()).isEqualTo(local.json());
    assertThat((cluster.executorLogs(0) + cluster.executorLogs(1)).split("Finished task"))
        .hasSizeGreaterThan(logged);
  }

  @Test
  void roundsKeepAPartitionOnEachExecutor() throws Exception {
    Graphs graph = Graphs.random(new Random(5), 3000, 4, 3000, false, false);
    Path file = graph.write(directory.resolve("edges.txt"));
    int[] logged = {cluster.executorLogs(0).length(), cluster.executorLogs(1).length()};
    submit(
            "solve graph:"
                + file.getFileName()
                + " --format adjacency --strategy rounds --partitions 2 --block-size 4000 --out table")
        .finish()
        .succeeded();
    Path table = directory.resolve("table");
    assertThat(Graphs.rows(table)).isEqualTo(graph.rows(new GraphGoal(false, false, false, false)));
    for (int worker = 0; worker < 2; worker++) {
      assertThat(cluster.executorLogs(worker).substring(logged[worker]))
          .containsPattern("Finished task \\S+ in stage 1[0-9]");
    }
  }

  @Test
  void aUsersSourceIsShippedToTheExecutors() throws Exception {
    Files.copy(Path.of("jobs/FibonacciNim.java"), directory.resolve("FibonacciNim.java"));
    submit("solve rules:FibonacciNim.java --max 60 --block-size 1000 --out table")
        .finish()
        .succeeded();
    assertThat(Tables.rows(Tables.open(directory.resolve("table")), Part.VALUES))
        .isEqualTo(
            Reference.rows(Problems.parse(OwnGames.load("Fibonacci"), "--max 60"), Part.VALUES));
  }

  @Test
  void soIsAGameFromAJar() throws Exception {
    Path jar = GameJar.write(directory, 2);
    String line =
        "submit "
            + cluster.options()
            + " --jars "
            + jar
            + " -- solve halving --max 20 --remoteness --json --out table";
    Run run = Program.start(directory, cluster.environment(), Program.LAUNCHER, line).finish();
    assertThat(run.succeeded().json().path("p_positions").asInt()).isEqualTo(11 * 21);
  }

  /** Stage 0 only asks whether the folder is shared. */
  private static boolean solvesBlocks(int worker, int from) throws IOException {
    return Pattern.compile("Finished task \\S+ in stage [1-9]")
        .matcher(cluster.executorLogs(worker))
        .find(from);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFolderThatIsNotSharedIsFoundBeforeTheWork() throws Exception {
    // This path leads somewhere else in every process.
    Run run = submit("solve wythoff --max 100 --out file:/proc/self/cwd/table").finish();
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("nimbus: an executor cannot see").doesNotContain("% [");
  }

  @Test
  void aDryRunQuotesWhatItWouldRun() throws Exception {
    Run run =
        Program.start(
                directory,
                cluster.environment(),
                Program.LAUNCHER,
                "submit --dry-run --master yarn --name",
                "it's; $mine",
                "--",
                "info",
                "a b")
            .finish();
    assertThat(run.succeeded().out().strip())
        .startsWith(sparkHome.resolve("bin/spark-submit") + " --class dev.nimbus.cli.Main")
        .contains("conf/yarn.conf", "--master yarn --name 'it'\\''s; $mine' ", "target/nimbus.jar")
        .endsWith(" info 'a b'");
    submit("solve wythoff --max 5").finish().failed(2, "--out");
  }
}
