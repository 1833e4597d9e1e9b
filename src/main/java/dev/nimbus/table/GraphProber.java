package dev.nimbus.table;

import dev.nimbus.graph.Decimal;
import dev.nimbus.graph.Goal;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.VertexValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Answers for single vertices, from the stored values and edges. */
public final class GraphProber {
  private interface Found {
    void row(Page page, int row);
  }

  private final GraphTable table;
  private final Goal goal;
  private final PageCache vertices;
  private final PageCache losses;
  private final PageCache edges;

  public GraphProber(GraphTable table) {
    this.table = table;
    goal = table.schema().goal();
    vertices = new PageCache(table.files(), table.schema().vertexPart(), 4);
    losses = new PageCache(table.files(), Part.P_POSITIONS, 4);
    edges = new PageCache(table.files(), Part.EDGES, 4);
  }

  /** Whether a vertex has exactly this id. */
  public boolean has(String name) throws IOException {
    Optional<Ids> id = id(name);
    return id.isPresent() && row(id.get(), 0).isPresent();
  }

  private Optional<Ids> id(String name) {
    if (table.schema().text()) {
      return Optional.of(Ids.ofTexts(List.of(name)));
    }
    return Decimal.isCanonical(name)
        ? Optional.of(Ids.ofNumbers(new long[] {Long.parseLong(name)}))
        : Optional.empty();
  }

  /** For a vertex that it {@link #has}. */
  public Answer probe(String name) throws IOException {
    Ids id = id(name).orElseThrow();
    VertexValues values = row(id, 0).orElseThrow();
    int value = goal.pOnly() && isLoss(id, 0) ? 0 : values.grundy()[0];
    boolean draw = value == VertexValues.OPEN;
    return new Answer(
        name,
        draw ? "D" : value == 0 ? "P" : "N",
        goal.pOnly() || goal.loopy() ? null : Long.valueOf(value),
        goal.remoteness() && !draw ? Long.valueOf(values.remoteness()[0]) : null,
        goal.loopy() ? null : Long.valueOf(values.layer()[0]),
        value == 0 ? List.of() : movesThatKeep(id, draw),
        List.of(),
        null);
  }

  /** The options that lose for the opponent or, from a draw, those that draw. */
  private List<String> movesThatKeep(Ids id, boolean draw) throws IOException {
    Ids options = new Ids(id.isText(), 0);
    find(edges, id, 0, (page, row) -> options.add(page.cells().get(1), row));
    List<String> moves = new ArrayList<>();
    for (int i = 0; i < options.size(); i++) {
      if (draw
          ? row(options, i).filter(values -> values.grundy()[0] == VertexValues.OPEN).isPresent()
          : isLoss(options, i)) {
        moves.add(options.name(i));
      }
    }
    return id.isText() ? moves.stream().sorted().toList() : moves;
  }

  private Optional<VertexValues> row(Ids ids, int index) throws IOException {
    List<VertexValues> found = new ArrayList<>();
    find(
        vertices,
        ids,
        index,
        (page, row) -> found.add(table.schema().values(page.cells(), row, row + 1)));
    return found.stream().findFirst();
  }

  private boolean isLoss(Ids ids, int index) throws IOException {
    return find(losses, ids, index, (page, row) -> {}) > 0;
  }

  /** Gives every row that begins with an id, and returns their number. */
  private int find(PageCache part, Ids ids, int index, Found found) throws IOException {
    long key = ids.key(index);
    int block = table.ranges().owner(key);
    RowFile file = part.file(block).orElse(null);
    long[] before = {key - 1};
    int count = 0;
    int last = file == null ? -1 : file.pageOf(new long[] {key});
    int first = file == null || key == Long.MIN_VALUE ? 0 : Math.max(0, file.pageOf(before));
    for (int number = first; number <= last; number++) {
      Page page = part.page(block, number);
      for (int row = key == Long.MIN_VALUE ? 0 : page.floor(before) + 1;
          row < page.rows() && page.get(0, row) == key;
          row++) {
        if (ids.same(index, page.cells().get(0), row)) {
          found.row(page, row);
          count++;
        }
      }
    }
    return count;
  }
}
