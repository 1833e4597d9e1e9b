package dev.nimbus.testing;

import dev.nimbus.spark.Cluster;
import dev.nimbus.spark.Settings;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The one Spark that all tests share, as starting it takes longer than most of them. */
public final class Sparks {
  private Sparks() {}

  public static SparkSession session() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", "2")
        .config("spark.sql.warehouse.dir", "target/warehouse")
        .getOrCreate();
  }

  public static Cluster cluster() {
    session();
    return new Cluster(Settings.of("local[2]", Map.of(), 0));
  }
}
