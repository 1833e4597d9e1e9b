package dev.nimbus.table.format;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The columns of each folder of a table.
 *
 * @param keys the columns of a position, by which rows are sorted
 */
public record Schema(List<Column> keys, Map<Part, List<Column>> parts) implements Serializable {
  /** With no folder yet. */
  public static Schema of(List<Column> keys) {
    return new Schema(keys, Map.of());
  }

  /** With one more folder, whose rows are a position and then these columns. */
  public Schema withValues(Part part, List<Column> values) {
    return with(part, Stream.concat(keys.stream(), values.stream()).toList());
  }

  public Schema with(Part part, List<Column> columns) {
    Map<Part, List<Column>> more = new TreeMap<>(parts);
    more.put(part, columns);
    return new Schema(keys, more);
  }

  public boolean has(Part part) {
    return parts.containsKey(part);
  }

  /** Nothing, for a folder that the table lacks. */
  public List<Column> columns(Part part) {
    return parts.getOrDefault(part, List.of());
  }

  /** How many of a folder's columns its footers index. */
  public int keyCount(Part part) {
    return part == Part.SEQUENCE ? 1 : keys.size();
  }
}
