package dev.nimbus.engine.input;

import dev.nimbus.core.Setting;
import dev.nimbus.engine.input.Dialect.Syntax;
import dev.nimbus.engine.input.Head.Row;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A first line that is read as data, but may be a header with unusual names. It is data if one of
 * its ids occurs elsewhere in the graph.
 *
 * @param isNumbering whether it is 0,1, as pandas calls columns that have no names. Its ids then
 *     prove nothing, and the whole edge must recur.
 * @param doubt what to say if none does
 */
record FirstLine(List<String> ids, boolean isNumbering, ReadProblem doubt) implements Serializable {
  private static final String ADVICE =
      "; say which with %s or %s, or pass over a title with %s"
          .formatted(Setting.HEADER, Setting.NO_HEADER, Setting.SKIP_LINES);

  /** Null, if the first lines show that it is data. */
  static @Nullable FirstLine of(Head head, Dialect dialect) {
    boolean isData = dialect.start() == head.first().offset() && dialect.header().isEmpty();
    return isData && head.reading.header() == null && dialect.syntax() != Syntax.ATTRIBUTES
        ? ofData(head, dialect)
        : null;
  }

  private static @Nullable FirstLine ofData(Head head, Dialect dialect) {
    Row first = head.first();
    List<String> ids = ids(first, dialect);
    List<List<String>> below =
        head.below(0).stream().map(row -> ids(row, dialect)).filter(row -> !row.isEmpty()).toList();
    if (isNumbering(head, dialect)) {
      return below.contains(ids)
          ? null
          : new FirstLine(
              ids,
              true,
              first.refused(
                  "could be an edge, or the names that pandas gives to columns" + ADVICE));
    }
    boolean aboveNumbers = !below.isEmpty() && below.stream().allMatch(FirstLine::areNumbers);
    // Numbers above words may be the names of columns, whatever parts them.
    boolean unnamed = ids.equals(List.of("0", "1")) && !below.isEmpty() && !aboveNumbers;
    if (areNumbers(ids) && !unnamed) {
      return null;
    }
    boolean words = ids.stream().noneMatch(Numerals::looksLikeOne);
    if (ColumnNames.areDoubtful(ids) || (words && aboveNumbers)) {
      throw first.refused("could be a header or an edge" + ADVICE);
    }
    if ((dialect.syntax() == Syntax.ARROWS && ids.size() > 1)
        || below.stream().anyMatch(row -> !row.equals(ids) && !Collections.disjoint(ids, row))) {
      return null;
    }
    return new FirstLine(
        ids.stream().map(id -> EdgeBatches.normal(id, head.reading.ids())).toList(),
        false,
        first.refused("could be a header or data, as its words never recur" + ADVICE));
  }

  /** pandas writes no comment, and "0 1" with a space is how networkx begins a list of edges. */
  private static boolean isNumbering(Head head, Dialect dialect) {
    List<String> cells = dialect.cells(head.first().text());
    return dialect.syntax() == Syntax.EDGES
        && head.reading.format() == ReadOptions.Format.AUTO
        && dialect.delimiter() != Fields.BLANKS
        && head.comments.isEmpty()
        && !dialect.ends(head.first().text()).isEmpty()
        && IntStream.range(0, cells.size())
            .allMatch(at -> cells.get(at).equals(Integer.toString(at)));
  }

  private static List<String> ids(Row row, Dialect dialect) {
    if (dialect.syntax() == Syntax.EDGES) {
      return dialect.ends(row.text());
    }
    String text =
        dialect.syntax().isAdjacency()
            ? row.text().replaceFirst(":(\\s|$)|->", Character.toString(dialect.delimiter()))
            : row.text().replaceFirst(";\\s*$", "");
    return dialect.cells(text).stream().filter(id -> !id.isEmpty()).toList();
  }

  private static boolean areNumbers(List<String> ids) {
    return ids.stream().allMatch(Numerals::looksLikeOne);
  }

  /** Reads a slice again, to count the lines that give one edge. */
  record Repeats(Slice slice, List<String> edge, boolean eitherWay)
      implements EdgeListLoader.Source {
    @Override
    public Findings read(long words, Consumer<Adjacency> out) {
      Findings findings = new Findings();
      slice
          .unreversed()
          .read(
              words,
              batch ->
                  batch.forEachEdge(
                      (source, target) ->
                          findings.edges +=
                              is(source, target) || (eitherWay && is(target, source)) ? 1 : 0));
      return findings;
    }

    private boolean is(String from, String to) {
      return from.equals(edge.get(0)) && to.equals(edge.get(1));
    }
  }

  /**
   * Reads a slice again, to find which ids of the first lines recur in it. An edge within a first
   * line does not count, since a header may be repeated.
   *
   * @param neighbours for each id, all the ids of the first lines that have it
   */
  record Mentions(Slice slice, Map<String, Set<String>> neighbours)
      implements EdgeListLoader.Source {
    @Override
    public Findings read(long words, Consumer<Adjacency> out) {
      Findings findings = new Findings();
      slice.unreversed().read(words, batch -> search(batch, findings.mentioned));
      return findings;
    }

    private void search(Adjacency batch, Set<String> found) {
      for (int index = 0; index < batch.sources().size(); index++) {
        String source = batch.sources().name(index);
        boolean alone = batch.start(index) == batch.start(index + 1);
        if (alone && neighbours.getOrDefault(source, Set.of()).size() > 1) {
          found.add(source);
        }
        for (int edge = batch.start(index); edge < batch.start(index + 1); edge++) {
          String target = batch.targets().name(edge);
          mention(source, target, found);
          mention(target, source, found);
        }
      }
    }

    private void mention(String id, String otherEnd, Set<String> found) {
      Set<String> line = neighbours.get(id);
      if (line != null && !line.contains(otherEnd)) {
        found.add(id);
      }
    }
  }
}
