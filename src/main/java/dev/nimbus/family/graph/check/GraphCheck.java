package dev.nimbus.family.graph.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Values;
import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.plain.check.Definition;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.graph.read.GraphTable;
import dev.nimbus.family.graph.space.GraphSchema;
import dev.nimbus.family.graph.space.IdIndex;
import dev.nimbus.family.graph.space.VertexValues;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Tally;
import dev.nimbus.table.format.Totals;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks one block of a graph's table, in three steps: it asks about the targets of its edges,
 * answers what others ask, and holds each vertex to the definition. A layer or a remoteness that
 * falls along the edges shows that wrong values do not vouch for each other round a cycle.
 *
 * @param scratch how the names of the messages between the blocks begin
 */
public record GraphCheck(GraphTable table, ScratchFile scratch, int block) {
  private record Rows(Ids vertices, VertexValues values, Totals totals) {}

  /** Takes all blocks through the steps, each of which is a job. */
  public static List<VerifyJob.Passed> run(GraphTable table, ScratchFile scratch, Tasks tasks) {
    long[] blocks = table.blocks();
    tasks.stage(
        "questions", blocks, Tasks.of(block -> new GraphCheck(table, scratch, (int) block).ask()));
    tasks.stage(
        "answers", blocks, Tasks.of(block -> new GraphCheck(table, scratch, (int) block).answer()));
    return tasks.stage(
        "blocks", blocks, block -> new GraphCheck(table, scratch, (int) block).checkVertices());
  }

  private ScratchFile message(String kind, int sender) {
    return new ScratchFile(scratch.folder(), scratch.name() + kind + "/" + sender);
  }

  private void ask() {
    Ids targets = table.read(Part.EDGES, block).get(1);
    List<Ids> questions = table.ranges().questions(targets, table.ranges().owners(targets));
    message("questions", block)
        .write(questions.size(), (owner, out) -> questions.get(owner).write(out));
  }

  /** An answer repeats the keys of its questions, so a mix-up would show. */
  private void answer() {
    Rows rows = rows();
    IdIndex index = new IdIndex(rows.vertices());
    int known = rows.values().size();
    ScratchFile.Contents answers =
        (asker, out) -> {
          int[] found = index.findOrAdd(Ids.read(message("questions", asker).read(block)));
          if (rows.vertices().size() > known) {
            throw wrong(rows.vertices(), known, "ends an edge, but has no row");
          }
          out.longs(rows.vertices().select(found).keys(), 0, found.length);
          rows.values().select(found).write(out);
        };
    message("answers", block).write(table.ranges().blocks(), answers);
  }

  private Rows rows() {
    GraphSchema schema = table.schema();
    List<Ids> cells = inOrder(schema.vertexPart(), 1);
    Ids vertices = cells.get(0);
    VertexValues values = schema.values(cells, 0, vertices.size());
    List<Ids> again = schema.cells(vertices, values);
    for (int column = 1; column < cells.size(); column++) {
      for (int row = 0; row < vertices.size(); row++) {
        if (!cells.get(column).same(row, again.get(column), row)) {
          String name = table.table().schema().columns(schema.vertexPart()).get(column).name();
          throw wrong(vertices, row, "has an impossible " + name);
        }
      }
    }
    Ids losses = inOrder(Part.P_POSITIONS, 1).get(0);
    matchLosses(vertices, values, losses);
    Tally tally = new Tally(schema.vertices());
    tally.addRows(schema.vertexPart(), cells);
    tally.addRows(Part.P_POSITIONS, List.of(losses));
    return new Rows(vertices, values, tally.totals().plus(schema.vertexTotals(values)));
  }

  /** A table of P-positions alone reads as values 0 and 1. */
  private void matchLosses(Ids vertices, VertexValues values, Ids losses) {
    int next = 0;
    for (int row = 0; row < vertices.size(); row++) {
      boolean listed = next < losses.size() && losses.same(next, vertices, row);
      if (listed && table.schema().goal().pOnly()) {
        values.grundy()[row] = 0;
      }
      if (listed != (values.grundy()[row] == 0)) {
        String cause =
            listed
                ? "is listed as a P-position, against its value"
                : "is a P-position, but has no row";
        throw wrong(vertices, row, cause, Part.P_POSITIONS);
      }
      next += listed ? 1 : 0;
    }
    if (next < losses.size()) {
      throw wrong(losses, next, "has a row where none belongs", Part.P_POSITIONS);
    }
  }

  /**
   * The columns of a part, whose rows must be the block's, ascend, and differ in so many columns.
   */
  private List<Ids> inOrder(Part part, int keys) {
    List<Ids> cells = table.read(part, block);
    Ids ids = cells.get(0);
    long firstKey = table.ranges().firstKey(block);
    long lastKey = table.ranges().lastKey(block);
    for (int row = 0; row < ids.size(); row++) {
      int order = row == 0 ? -1 : 0;
      for (int column = 0; column < keys && order == 0; column++) {
        order = cells.get(column).compare(row - 1, cells.get(column), row);
      }
      if (order >= 0 || ids.key(row) < firstKey || ids.key(row) > lastKey) {
        throw wrong(
            ids, row, order == 0 ? "has a repeated row" : "has a row where none belongs", part);
      }
    }
    return cells;
  }

  private VerifyJob.Passed checkVertices() {
    Rows rows = rows();
    List<Ids> edges = inOrder(Part.EDGES, 2);
    VertexValues options = options(edges.get(1));
    Ids sources = edges.get(0);
    Definition definition = new Definition(table.schema().goal());
    int edge = 0;
    for (int row = 0; row < rows.vertices().size(); row++) {
      int first = edge;
      while (edge < sources.size() && sources.same(edge, rows.vertices(), row)) {
        edge++;
      }
      if (edge < sources.size() && sources.compare(edge, rows.vertices(), row) < 0) {
        break;
      }
      check(rows, row, options, first, edge, definition);
    }
    if (edge < sources.size()) {
      throw wrong(sources, edge, "starts an edge, but has no row");
    }
    return new VerifyJob.Passed(
        rows.vertices().size(), rows.totals().plus(table.schema().edgeTotals(edges)));
  }

  private VertexValues options(Ids targets) {
    List<long[]> keys = new ArrayList<>();
    List<VertexValues> values = new ArrayList<>();
    for (int other = 0; other < table.ranges().blocks(); other++) {
      SectionReader answer = message("answers", other).read(block);
      keys.add(answer.longs());
      values.add(VertexValues.read(answer));
    }
    VertexValues options = new VertexValues(targets.size());
    int[] owners = table.ranges().owners(targets);
    int[] next = new int[keys.size()];
    for (int edge = 0; edge < owners.length; edge++) {
      int owner = owners[edge];
      if (keys.get(owner)[next[owner]] != targets.key(edge)) {
        throw new IllegalStateException("another vertex answered for " + targets.name(edge));
      }
      options.set(edge, values.get(owner), next[owner]++);
    }
    return options;
  }

  private void check(
      Rows rows, int row, VertexValues options, int from, int to, Definition definition) {
    Goal goal = table.schema().goal();
    long layer = 0;
    boolean canDraw = false;
    boolean canWin = false;
    for (int edge = from; edge < to; edge++) {
      int value = options.grundy()[edge];
      canDraw |= value == VertexValues.OPEN;
      canWin |= value == 0;
      // No mex reaches past the number of options.
      definition.option(value < 0 ? 1 : Math.min(value, to - from), options.remoteness()[edge]);
      layer = Math.max(layer, options.layer()[edge] + 1L);
    }
    Values derived = definition.conclude();
    long value = goal.loopy() || goal.pOnly() ? Math.min(derived.grundy(0), 1) : derived.grundy(0);
    boolean draw = canDraw && !canWin;
    expect(rows, row, "value", rows.values().grundy()[row], draw ? VertexValues.OPEN : value);
    if (goal.remoteness() && !draw) {
      expect(rows, row, "remoteness", rows.values().remoteness()[row], derived.remoteness()[0]);
    }
    if (!goal.loopy()) {
      expect(rows, row, "layer", rows.values().layer()[row], layer);
    }
  }

  private void expect(Rows rows, int row, String what, long stored, long derived) {
    if (stored == derived) {
      return;
    }
    Goal goal = table.schema().goal();
    String difference =
        what.equals("value") && (goal.loopy() || goal.pOnly())
            ? "has outcome %s, but its options give %s"
                .formatted(
                    VertexValues.outcomeOf(stored).letter(),
                    VertexValues.outcomeOf(derived).letter())
            : "has %s %d, but its options give %d".formatted(what, stored, derived);
    throw wrong(rows.vertices(), row, difference);
  }

  private Failure wrong(Ids ids, int index, String cause) {
    return wrong(ids, index, cause, table.schema().vertexPart());
  }

  private Failure wrong(Ids ids, int index, String cause, Part part) {
    return Failure.damaged(
        "vertex %s %s (%s)"
            .formatted(ids.name(index), cause, table.table().folder().path(part.path(block))));
  }
}
