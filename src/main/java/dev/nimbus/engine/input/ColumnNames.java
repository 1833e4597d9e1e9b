package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the source and the target among the names of a header, or of a Parquet file's columns. */
final class ColumnNames {
  private static final Set<String> SOURCES = Set.of("src", "source", "from", "parent");
  private static final Set<String> TARGETS =
      Set.of("dst", "dest", "destination", "target", "tgt", "to", "child");

  /** Often a header, and sometimes an edge. */
  private static final Set<String> DOUBTFUL =
      Set.of(
          "u v",
          "start end",
          "tail head",
          "head tail",
          "position option",
          "position next",
          "state next",
          "state nextstate",
          "current next",
          "origin destination",
          "predecessor successor",
          " successor");

  private static final Pattern FALSE = Pattern.compile("(?i)false|no|0");
  private static final Pattern BOTH_WAYS = Pattern.compile("(?i)undirected|mutual|bidirectional");

  private ColumnNames() {}

  /** The two columns, counted from 0: those with the given names, or else with the usual ones. */
  static Optional<int[]> find(List<String> names, ReadOptions reading) {
    boolean given = !reading.columns().isEmpty() && reading.numberedColumns().isEmpty();
    int[] sources = given ? named(names, reading.columns().get(0)) : among(names, SOURCES);
    int[] targets = given ? named(names, reading.columns().get(1)) : among(names, TARGETS);
    if (sources.length == 0 || targets.length == 0) {
      return Optional.empty();
    }
    if (reading.numberedColumns().isPresent()) {
      return reading.numberedColumns();
    }
    if (sources.length > 1 || targets.length > 1 || sources[0] == targets[0]) {
      throw ReadProblem.malformed(
          "more than one pair of the columns %s could be the edge; choose with %s, by name or number"
              .formatted(ReadProblem.quote(String.join(", ", names)), Setting.COLUMNS));
    }
    return Optional.of(new int[] {sources[0], targets[0]});
  }

  /** Whether a column of this name could be taken for an end of the edges. */
  static boolean mayBeEnd(String name, ReadOptions reading) {
    return SOURCES.contains(stem(name))
        || TARGETS.contains(stem(name))
        || reading.numberedColumns().isPresent()
        || reading.columns().stream().anyMatch(name::equalsIgnoreCase);
  }

  private static int[] named(List<String> names, String name) {
    return where(names, names.contains(name) ? name::equals : name::equalsIgnoreCase);
  }

  private static int[] among(List<String> names, Set<String> usual) {
    return where(names, name -> usual.contains(stem(name)));
  }

  private static int[] where(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).toArray();
  }

  /** FromNodeId and from_id are both "from". */
  private static String stem(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replaceAll("[-_ .']", "")
        .replaceFirst("(node|vertex)?(id|name)?$", "");
  }

  /** Whether ids could well be a header, such as u and v, or node1 and node2. */
  static boolean areDoubtful(List<String> ids) {
    if (ids.size() < 2) {
      return false;
    }
    String source = ids.get(0);
    String target = ids.get(1);
    return DOUBTFUL.contains(stem(source) + " " + stem(target))
        || (among(ids, SOURCES).length > 0 && among(ids, TARGETS).length > 0)
        || (source + " " + target).matches("(?i)(node|vertex|id|col|column)_?[1a] \\1_?[2b]");
  }

  /** The column that may say whether an edge is directed, as Gephi's Type does; or -1. */
  static int direction(List<String> names, int source, int target) {
    return IntStream.of(among(names, Set.of("type", "edgetype", "direction", "directed")))
        .filter(column -> column != source && column != target)
        .findFirst()
        .orElse(-1);
  }

  /** By the name and the value of that column. */
  static boolean meansBothWays(String name, String value) {
    return (name.equalsIgnoreCase("directed") ? FALSE : BOTH_WAYS).matcher(value).matches();
  }
}
