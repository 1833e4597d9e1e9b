package dev.nimbus.api;

import dev.nimbus.cli.Solving;
import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Progress;
import dev.nimbus.spark.Settings;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.Table;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** Runs jobs and opens tables. Whatever goes wrong is a {@link NimbusException}. */
public final class Nimbus {
  private Nimbus() {}

  /**
   * Writes a table, resumes it, or finds it finished, as {@code nimbus solve} does. The session is
   * left running, and its settings as they are.
   *
   * @param game a spec, such as {@code wythoff} or {@code rules:MyGame.java}
   * @param directory a path, or the URI of a Hadoop file system
   * @param options as on the command line, one word each: {@code "--max", "100", "--misere"}
   */
  public static GameTable solve(
      SparkSession spark, String game, String directory, String... options) {
    return NimbusException.wrap(
        () -> {
          Solving solving = Solving.parse(game, List.of(options));
          try (Cluster cluster = Cluster.on(spark.sparkContext())) {
            Folder folder = cluster.settings().folder(directory);
            // The stored source was the caller's own a moment ago: their hashes are equal.
            return new GameTable(
                folder, solving.write(cluster, Progress.SILENT, folder).manifest(), true);
          }
        });
  }

  /** Opens a finished table, with no Spark. Code that is stored in it never runs. */
  public static GameTable open(String directory) {
    return open(directory, false);
  }

  /** The same, but runs the table's stored rules, as {@code --trust-rules} does. */
  public static GameTable openTrustingRules(String directory) {
    return open(directory, true);
  }

  private static GameTable open(String directory, boolean trust) {
    return NimbusException.wrap(
        () -> {
          Folder folder = Settings.of(null, Map.of(), 0).folder(directory);
          return new GameTable(folder, Table.manifest(folder), trust);
        });
  }
}
