package dev.nimbus.table.format;

import dev.nimbus.core.storage.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A folder of Parquet files in a table. */
public enum Part {
  VALUES,
  P_POSITIONS,
  /** The values of a single heap, where the rows alone do not give them. Block 0 has them all. */
  SEQUENCE,
  EDGES,
  /**
   * Where not every position has a value: a graph's vertices and their layers, which prove that it
   * has no cycle, or the positions that play can reach.
   */
  VERTICES;

  private static final Pattern FILE_NAME = Pattern.compile("nimbus-[0-9]{8,19}\\.parquet");

  /**
   * No Parquet, and first by its name, so that a reader of the folder fails while it lies there.
   */
  public static final String UNFINISHED = "UNFINISHED.parquet";

  /** The folder that lists the files of the others, if they are many. */
  public static final String INDEXES = "_index";

  public String folder() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static List<String> folders() {
    return Stream.of(values()).map(Part::folder).toList();
  }

  /** Where a block's rows are, if it has any. */
  public String path(long block) {
    return folder() + "/nimbus-" + StringUtils.leftPad(Long.toString(block), 8, '0') + ".parquet";
  }

  /** The inverse of {@link #path}. */
  public static long blockOf(String path) {
    return Long.parseLong(path, path.lastIndexOf('-') + 1, path.lastIndexOf('.'), 10);
  }

  public static boolean isFileName(String name) {
    return name.equals(UNFINISHED) || FILE_NAME.matcher(name).matches();
  }

  /** Whether a name is that of a file in the folder of indexes. */
  public static boolean isIndexName(String name) {
    return name.matches("[a-z_]+-" + Tokens.PATTERN + "\\.parquet");
  }

  /** Whether a table could have a file of rows, or of their index, at this path. */
  static boolean isPath(String path) {
    String[] names = path.split("/", 2);
    return names.length == 2
        && (names[0].equals(INDEXES)
            ? isIndexName(names[1])
            : folders().contains(names[0]) && FILE_NAME.matcher(names[1]).matches());
  }
}
