package dev.nimbus.table.format;

import java.util.Locale;
import java.util.regex.Pattern;

/** A folder of Parquet files in a table. */
public enum Part {
  VALUES,
  P_POSITIONS,
  /** The values of a single heap, where the rows alone do not give them. Block 0 has them all. */
  SEQUENCE,
  EDGES,
  /**
   * A graph's vertices and their layers, where it has no values: the proof that it has no cycle.
   */
  VERTICES;

  private static final Pattern FILE_NAME = Pattern.compile("nimbus-[0-9]{8,19}\\.parquet");

  public String folder() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Where a block's rows are, if it has any. */
  public String path(long block) {
    String digits = Long.toString(block);
    return folder()
        + "/nimbus-"
        + "0".repeat(Math.max(0, 8 - digits.length()))
        + digits
        + ".parquet";
  }

  public static boolean isFileName(String name) {
    return FILE_NAME.matcher(name).matches();
  }
}
