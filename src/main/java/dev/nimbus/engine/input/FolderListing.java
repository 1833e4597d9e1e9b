package dev.nimbus.engine.input;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the files of a graph. It passes over only what cannot hold edges, and refuses the doubtful.
 */
final class FolderListing {
  private static final Pattern MARKER =
      Pattern.compile(
          "_SUCCESS|_(common_)?metadata|_(started|committed)_(vacuum)?\\d+|\\..*\\.crc|\\.DS_Store");

  /** How the files begin in which macOS keeps another file's attributes. */
  private static final byte[] APPLE_DOUBLE = {0, 5, 0x16, 7};

  /** In a path, but not in a partition's name such as kind=old. */
  private static final Pattern STRAY =
      Pattern.compile(
          "(?i)(^|/)([._#][^/=]*(/|$)|[^/=]*(~|\\(\\d+\\)|(?<![a-z])"
              + "(readme|licen[cs]e|changelog|notes?|copy|backup|bak|old|orig|te?mp)(?![a-z])))");

  /** These keep files whose rows were removed, or never committed. */
  private static final Map<String, String> TABLE_LOGS =
      Map.of(
          "_delta_log", "delta",
          "\\.hoodie", "hudi",
          ".*\\.metadata\\.json(\\.gz)?", "iceberg",
          "_spark_metadata", "parquet");

  private final Folder folder;
  private final Map<String, Long> files = new TreeMap<>();

  private FolderListing(Folder folder) {
    this.folder = folder;
  }

  /** Their names and sizes. A single file has the empty name. */
  static Map<String, Long> of(Folder folder) {
    if (folder.exists("")) {
      return Map.of("", folder.size(""));
    }
    FolderListing listing = new FolderListing(folder);
    listing.add("");
    listing.requireNoStray();
    return listing.files;
  }

  private void add(String directory) {
    Map<String, Long> entries = folder.list(directory);
    for (Map.Entry<String, Long> entry : entries.entrySet()) {
      String name = entry.getKey();
      String path = (directory.isEmpty() ? "" : directory + "/") + name;
      requireNoLog(name, path);
      requireCommitted(name, path, entries);
      if (entry.getValue() > 0 && !isMarker(name, path)) {
        files.put(path, entry.getValue());
      } else if (entry.getValue() == Folder.NO_FILE) {
        if (!folder.isDirectory(path)) {
          throw refused(path, "is a broken link, or no file that can be read; mend or remove it");
        }
        add(path);
      }
    }
  }

  private boolean isMarker(String name, String path) {
    return MARKER.matcher(name).matches()
        || (name.startsWith("._") && Arrays.equals(folder.read(path, 0, 4), APPLE_DOUBLE));
  }

  private void requireNoLog(String name, String path) {
    TABLE_LOGS.forEach(
        (log, format) -> {
          if (name.matches(log)) {
            throw refused(
                path,
                "is the log of a table, whose files may hold removed rows; export the table with spark.read.format(\"%s\").load(TABLE).write.parquet(FOLDER)"
                    .formatted(format));
          }
        });
  }

  /** Hadoop writes below _temporary, and Databricks marks the start and the end of each write. */
  private void requireCommitted(String name, String path, Map<String, Long> entries) {
    if ((name.equals("_temporary") && !folder.list(path).isEmpty())
        || (name.startsWith("_started_")
            && !entries.containsKey(name.replace("_started_", "_committed_")))) {
      throw refused(path, "is left by a job that has not finished; let it finish, or run it again");
    }
    if (name.startsWith("_committed_")) {
      String commit = new String(folder.read(path), StandardCharsets.UTF_8);
      String removed = String.valueOf(StringUtils.substringBetween(commit, "\"removed\"", "]"));
      for (String other : entries.keySet()) {
        if (removed.contains('"' + other + '"')) {
          throw refused(path, "says that " + other + " was removed; delete that file");
        }
      }
    }
  }

  private void requireNoStray() {
    String advice = "; move it out of the folder, or name it like the others if it holds edges";
    for (String path : files.keySet()) {
      if (STRAY.matcher(path).find()) {
        throw refused(path, "is named like a hidden file, a backup or a note" + advice);
      }
    }
    Map<String, List<String>> byEnding =
        files.keySet().stream().collect(groupingBy(FolderListing::ending, TreeMap::new, toList()));
    List<String> usual =
        byEnding.values().stream().max(Comparator.comparingInt(List::size)).orElse(List.of());
    for (String path : files.keySet()) {
      if (!ending(path).equals(ending(usual.get(0)))) {
        throw refused(path, "has another ending than " + usual.get(0) + advice);
      }
    }
  }

  private static String ending(String path) {
    String name = path.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    String ending = StringUtils.substringAfterLast(name, '.');
    // The pieces that split makes end in numbers, or in aa, ab and so on.
    return ending.matches("[a-z][a-z0-9]{2,}") ? ending : "";
  }

  private Failure refused(String path, String cause) {
    return Failure.refused(folder.path(path) + " " + cause);
  }
}
