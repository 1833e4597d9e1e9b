package dev.nimbus.cli;

import java.nio.file.Path;

/** Keeps Spark's log out of the way. Under spark-submit, logging is the cluster's affair. */
final class Logs {
  private Logs() {}

  /** Must come before the first use of Spark, Hadoop or Parquet. */
  static void configure(boolean verbose) {
    String home = System.getProperty("nimbus.home");
    if (home == null || System.getProperty("log4j2.configurationFile") != null) {
      return;
    }
    if (verbose) {
      System.setProperty(
          "log4j2.configurationFile",
          Path.of(home, "conf", "log4j2.properties").toUri().toString());
    } else {
      // Starting Log4j only to silence it would take a fifth of a short job.
      System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
      System.setProperty("slf4j.internal.verbosity", "WARN");
      System.setProperty(
          "log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
      System.setProperty("log4j2.simplelogLevel", "OFF");
    }
  }
}
