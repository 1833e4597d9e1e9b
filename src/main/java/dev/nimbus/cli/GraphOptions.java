package dev.nimbus.cli;

import dev.nimbus.edgelist.Reading;
import dev.nimbus.error.Failure;
import dev.nimbus.spark.GraphPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only a graph takes. */
final class GraphOptions {
  private static final Map<String, String> DELIMITERS =
      Map.of("tab", "\t", "\\t", "\t", "space", " ", "comma", ",", "semicolon", ";");

  @Option(
      names = "--loopy",
      order = 40,
      description = "Graphs: allow cycles; endless play is a draw.")
  private boolean loopy;

  @Option(
      names = "--format",
      paramLabel = "FORM",
      order = 41,
      description =
          "Graphs as text: edges; adjacency (a vertex, then its successors); or contest (edges below a line 'n m').")
  private String format = "auto";

  @Option(
      names = "--columns",
      paramLabel = "SRC,DST",
      order = 42,
      description = "Graphs: the columns of an edge, by name or by number from 1.")
  private @Nullable String columns;

  @Option(
      names = "--header",
      negatable = true,
      order = 43,
      description =
          "Graphs: whether a header comes first. Default: if its names are the usual ones.")
  private @Nullable Boolean header;

  @Option(
      names = "--delimiter",
      paramLabel = "MARK",
      order = 44,
      description =
          "Graphs: tab, space, comma, semicolon or another mark. Default: the first line's.")
  private String delimiter = "";

  @Option(
      names = "--skip-lines",
      paramLabel = "N",
      order = 45,
      description = "Graphs: pass over the first N lines of each file.")
  private int skipLines;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      order = 46,
      description = "Graphs: the charset, if not UTF-8, UTF-16 or Windows-1252.")
  private String encoding = "";

  @Option(
      names = "--ids",
      paramLabel = "KIND",
      order = 47,
      description = "Graphs: numbers (2.0 is 2), or text (2.0 is not 2, and NA is a vertex).")
  private String ids = "auto";

  @Option(names = "--reverse", order = 48, description = "Graphs: turn every edge round.")
  private boolean reverse;

  @Option(
      names = "--strategy",
      paramLabel = "NAME",
      order = 49,
      description = "Graphs: one-task, or rounds across executors. Default: auto.")
  private String strategy = "auto";

  boolean loopy() {
    return loopy;
  }

  Reading reading() {
    return new Reading(
        choice("--format", format, Reading.Format.values()),
        columns == null ? List.of() : Stream.of(columns.split(",", -1)).map(String::strip).toList(),
        header,
        DELIMITERS.getOrDefault(delimiter.toLowerCase(Locale.ROOT), delimiter),
        skipLines,
        encoding,
        choice("--ids", ids, Reading.Ids.values()),
        reverse);
  }

  GraphPlan.Strategy strategy() {
    return choice("--strategy", strategy, GraphPlan.Strategy.values());
  }

  private static <E extends Enum<E>> E choice(String option, String typed, E[] values) {
    List<String> names =
        Stream.of(values)
            .map(value -> value.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    int index = names.indexOf(typed.strip().toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw Failure.refused(
          "%s takes one of %s, not '%s'".formatted(option, String.join(", ", names), typed));
    }
    return values[index];
  }

  void requireNone(String game) {
    List<String> given = new ArrayList<>(reading().options());
    given.addAll(loopy ? List.of("--loopy") : List.of());
    given.addAll(strategy() != GraphPlan.Strategy.AUTO ? List.of("--strategy") : List.of());
    if (!given.isEmpty()) {
      throw Failure.refused("%s is for graph:PATH, and not for %s".formatted(given.get(0), game));
    }
  }
}
