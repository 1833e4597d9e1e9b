package dev.nimbus.table;

import dev.nimbus.graph.Goal;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.Ranges;
import dev.nimbus.graph.VertexValues;
import dev.nimbus.plan.Problem;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of a graph's table, and the way from values to columns and back. In memory every
 * column is a list of {@link Ids}, so that numbers and text are written and hashed alike.
 */
public record GraphSchema(Goal goal, boolean text) implements Serializable {
  /** By the value that stands for each in a loopy graph, plus 1. */
  private static final byte[] OUTCOMES = {'D', 'P', 'N'};

  /** The part with a row for every vertex. */
  public Part vertexPart() {
    return goal.pOnly() ? Part.VERTICES : Part.VALUES;
  }

  List<Column> columns(Part part) {
    Column.Kind ids = text ? Column.Kind.TEXT : Column.Kind.NUMBER;
    if (part == Part.EDGES) {
      return List.of(new Column("src", ids), new Column("dst", ids));
    }
    List<Column> columns = new ArrayList<>(List.of(new Column("vertex", ids)));
    if (part == Part.VALUES && goal.loopy()) {
      columns.add(new Column("outcome", Column.Kind.TEXT));
      columns.add(new Column("remoteness", Column.Kind.OPTIONAL_NUMBER));
    } else if (part != Part.P_POSITIONS) {
      Stream.of(
              goal.pOnly() ? "" : Problem.grundyColumn(goal.misere()),
              goal.remoteness() ? "remoteness" : "",
              "layer")
          .filter(name -> !name.isEmpty())
          .forEach(name -> columns.add(Column.number(name)));
    }
    return columns;
  }

  /** The columns of {@link #vertexPart}. */
  public List<Ids> cells(Ids vertices, VertexValues values) {
    List<Ids> cells = new ArrayList<>(List.of(vertices));
    if (goal.loopy()) {
      Ids outcomes = new Ids(true, values.size());
      Ids remoteness = new Ids(false, values.size());
      for (int row = 0; row < values.size(); row++) {
        int value = values.grundy()[row];
        outcomes.addText(OUTCOMES, value + 1, value + 2);
        remoteness.add(value == VertexValues.OPEN ? -1 : values.remoteness()[row]);
      }
      return List.of(vertices, outcomes, remoteness);
    }
    if (!goal.pOnly()) {
      cells.add(numbers(values.grundy()));
    }
    if (goal.remoteness()) {
      cells.add(numbers(values.remoteness()));
    }
    cells.add(numbers(values.layer()));
    return cells;
  }

  private static Ids numbers(int[] column) {
    long[] numbers = new long[column.length];
    for (int row = 0; row < column.length; row++) {
      numbers[row] = column[row];
    }
    return Ids.ofNumbers(numbers);
  }

  /**
   * The reverse of {@link #cells}, for cells that it could have made; others come back changed.
   * With P-positions alone, every vertex reads as a win.
   */
  public VertexValues values(List<Ids> cells, int from, int to) {
    VertexValues values = new VertexValues(to - from);
    Ids last = cells.get(cells.size() - 1);
    for (int row = from; row < to; row++) {
      if (goal.loopy()) {
        values.grundy()[row - from] = List.of("P", "N").indexOf(cells.get(1).name(row));
      } else {
        values.grundy()[row - from] = goal.pOnly() ? 1 : natural(cells.get(1), row);
        values.layer()[row - from] = natural(last, row);
      }
      values.remoteness()[row - from] = goal.remoteness() ? natural(cells.get(2), row) : 0;
    }
    return values;
  }

  private static int natural(Ids column, int row) {
    return (int) Math.max(0, Math.min(column.key(row), Ranges.MOST_VERTICES));
  }

  public static Ids losses(Ids vertices, VertexValues values) {
    Ids losses = new Ids(vertices.isText(), 0);
    for (int row = 0; row < values.size(); row++) {
      if (values.grundy()[row] == 0) {
        losses.add(vertices, row);
      }
    }
    return losses;
  }

  public static Totals edgeTotals(List<Ids> cells) {
    return Totals.NONE.with(new Totals.Graph(cells.get(0).size(), Digest.of(cells), 0, 0));
  }

  public Totals totals(List<Ids> cells, VertexValues values, Ids losses) {
    Tally tally = new Tally(1, goal.remoteness());
    long draws = 0;
    long layers = 0;
    long remoteness = 0;
    for (int row = 0; row < values.size(); row++) {
      draws += values.grundy()[row] == VertexValues.OPEN ? 1 : 0;
      layers = Math.max(layers, goal.loopy() ? 0 : values.layer()[row] + 1L);
      remoteness += values.remoteness()[row];
    }
    if (!goal.pOnly() && !goal.loopy()) {
      tally.count(cells.get(1).keys(), 0, values.size());
    }
    Totals counted = tally.totals();
    return new Totals(
        goal.pOnly() ? 0 : values.size(),
        losses.size(),
        goal.pOnly() ? counted.valuesDigest() : Digest.of(cells),
        Digest.of(List.of(losses)),
        counted.maxGrundy(),
        counted.grundySum(),
        BigInteger.valueOf(remoteness),
        counted.histogram(),
        new Totals.Graph(0, "0", layers, draws),
        null);
  }
}
