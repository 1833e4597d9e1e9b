package dev.nimbus.engine.spark;

import dev.nimbus.core.Failure;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** Starts Spark. */
final class Contexts {
  private static final String LOOPBACK = "127.0.0.1";

  private static final Map<String, String> LOCAL_DEFAULTS =
      Map.ofEntries(
          Map.entry("spark.ui.enabled", "false"),
          Map.entry("spark.driver.bindAddress", LOOPBACK),
          Map.entry("spark.driver.host", LOOPBACK),
          Map.entry("spark.eventLog.enabled", "false"),
          Map.entry("spark.broadcast.compress", "false"),
          Map.entry("spark.metrics.staticSources.enabled", "false"),
          Map.entry("spark.metrics.appStatusSource.enabled", "false"),
          Map.entry("spark.metrics.executorMetricsSource.enabled", "false"),
          Map.entry("spark.executor.metrics.fileSystemSchemes", ""),
          // Spark would refuse a heap below 450 MB, for the sake of caches that go unused.
          Map.entry("spark.testing.reservedMemory", "0"),
          // A laptop that slept has missed its own heartbeats, and is no lost executor.
          Map.entry("spark.network.timeout", "3650d"));

  private Contexts() {}

  static SparkContext start(SparkSettings settings) {
    SparkConf conf = settings.isLocal() ? new LoopbackConf() : new SparkConf(false);
    conf.setAppName("Nimbus").set("spark.ui.showConsoleProgress", "false");
    if (settings.isLocal()) {
      // Spares a look-up of the machine's name, which can hang or fail.
      Utils.setCustomHostname(LOOPBACK);
      LOCAL_DEFAULTS.forEach(conf::set);
    } else if (!settings.conf().containsKey("spark.submit.deployMode")) {
      SparkContext.jarOfClass(Contexts.class).foreach(jar -> conf.set("spark.jars", jar));
      conf.set("spark.ui.enabled", "false");
    }
    settings.conf().forEach(conf::set);
    conf.setMaster(settings.master());
    try {
      return new SparkContext(conf);
    } catch (Exception e) {
      throw Failure.refused("Spark cannot start with the master '" + settings.master() + "'", e);
    }
  }

  /** The web UI, if asked for, takes its address from the environment alone. */
  private static final class LoopbackConf extends SparkConf {
    LoopbackConf() {
      super(false);
    }

    @Override
    public @Nullable String getenv(String name) {
      return name.equals("SPARK_LOCAL_IP") ? LOOPBACK : super.getenv(name);
    }

    @Override
    public SparkConf clone() {
      SparkConf copy = new LoopbackConf();
      Stream.of(getAll()).forEach(setting -> copy.set(setting._1(), setting._2()));
      return copy;
    }
  }
}
