package dev.nimbus.core;

import java.util.Locale;
import java.util.Optional;

/** The text of a game's spec. */
public final class Specs {
  private Specs() {}

  /** The path in a spec such as {@code graph:PATH}, whose letter case and spaces matter. */
  public static Optional<String> path(String name, String spec) {
    String[] parts = spec.split(":", 2);
    return Optional.of(parts[parts.length - 1].strip().replaceFirst("^\"(.*)\"$", "$1"))
        .filter(path -> parts.length == 2 && tidy(parts[0]).equals(name) && !path.isEmpty())
        // No shell expands a tilde in the middle of a word.
        .map(
            path ->
                path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path);
  }

  /** A spec without its letter case and stray spaces. */
  public static String tidy(String spec) {
    // A space between digits stays: "nim:1 2" is a mistake, and not nim:12.
    return spec.toLowerCase(Locale.ROOT)
        .replaceAll("(?U)\\s+", " ")
        .replaceAll("(?<![0-9]) | (?![0-9])|^ | $", "");
  }

  /** A spec that reads back as the same path. */
  public static String named(String kind, String path) {
    return kind + ":" + (path.matches("[\\w./:@%=~-]+") ? path : '"' + path + '"');
  }
}
