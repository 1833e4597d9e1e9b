package dev.nimbus.cli;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.spark.SparkSettings;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spark-submit command line for Nimbus's jar.
 *
 * @param options the user's options for spark-submit, which override the profile
 */
record Submission(List<String> options, @Nullable String profile, List<String> command) {
  private static final List<String> PROFILES = List.of("local", "standalone", "yarn", "kubernetes");

  /** Set for a driver whose status {@code submit} will read. */
  static final String SUBMITTED = "NIMBUS_SUBMITTED";

  /** A driver's statuses are raised by this, to tell them from those of spark-submit itself. */
  private static final int RAISED = 80;

  static int driverStatus(int status) {
    return System.getenv(SUBMITTED) == null ? status : RAISED + status;
  }

  /** Nimbus's status, from that of spark-submit, which ends with 1 when it fails. */
  static int status(int submitted) {
    if (submitted == 0) {
      return 0;
    }
    return Stream.of(Failure.Kind.values())
        .filter(kind -> RAISED + kind.exitStatus() == submitted)
        .findFirst()
        .orElse(Failure.Kind.FAILED)
        .exitStatus();
  }

  static Optional<String> findSparkSubmit() {
    Stream<Path> home =
        Stream.ofNullable(System.getenv("SPARK_HOME")).map(folder -> Path.of(folder, "bin"));
    Stream<Path> path =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(Path::of);
    return Stream.concat(home, path)
        .map(folder -> folder.resolve("spark-submit"))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .map(file -> file.toAbsolutePath().toString());
  }

  List<String> words(String sparkSubmit) {
    List<String> words = new ArrayList<>(List.of(sparkSubmit, "--class", Main.class.getName()));
    if (option("--properties-file").isEmpty()) {
      // Without the second option, a properties file replaces the site's spark-defaults.conf.
      words.addAll(List.of("--properties-file", profileFile().toString(), "--load-spark-defaults"));
    }
    words.addAll(List.of("--conf", SparkSettings.DIRECTORY + "=" + Path.of("").toAbsolutePath()));
    if (!driverIsRemote() && !command.contains("--verbose")) {
      words.addAll(List.of("--conf", "spark.log.level=WARN"));
    }
    words.addAll(options);
    words.add(property("nimbus.jar"));
    words.addAll(command);
    return words;
  }

  boolean driverIsRemote() {
    return option("--deploy-mode")
        .or(() -> setting("spark.submit.deployMode"))
        .orElse("")
        .equals("cluster");
  }

  private Path profileFile() {
    if (profile != null && !PROFILES.contains(profile)) {
      throw Failure.refused(
          "unknown profile '%s'; choose from %s, or give --properties-file"
              .formatted(profile, String.join(", ", PROFILES)));
    }
    return Path.of(
        property("nimbus.home"), "conf", (profile == null ? suitedProfile() : profile) + ".conf");
  }

  private String suitedProfile() {
    String master = option("--master").or(() -> setting("spark.master")).orElse("local");
    if (master.startsWith("spark:")) {
      return "standalone";
    }
    return master.startsWith("k8s:") ? "kubernetes" : master.equals("yarn") ? "yarn" : "local";
  }

  /** The last value of an option, written as two words or with an equals sign. */
  private Optional<String> option(String name) {
    Optional<String> value = Optional.empty();
    for (int i = 0; i < options.size(); i++) {
      if (options.get(i).equals(name) && i + 1 < options.size()) {
        value = Optional.of(options.get(i + 1));
      } else if (options.get(i).startsWith(name + "=")) {
        value = Optional.of(options.get(i).substring(name.length() + 1));
      }
    }
    return value;
  }

  private Optional<String> setting(String key) {
    return options.stream()
        .map(word -> word.replaceFirst("^--conf=", ""))
        .filter(word -> word.startsWith(key + "="))
        .map(word -> word.substring(key.length() + 1))
        .reduce((earlier, later) -> later);
  }

  private static String property(String name) {
    return Optional.ofNullable(System.getProperty(name))
        .orElseThrow(
            () ->
                Failure.refused(
                    "submit works only through bin/nimbus, which knows where the jar is"));
  }
}
