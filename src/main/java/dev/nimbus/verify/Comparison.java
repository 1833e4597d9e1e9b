package dev.nimbus.verify;

import dev.nimbus.plan.Problem;
import dev.nimbus.space.Results;
import dev.nimbus.table.Column;
import dev.nimbus.table.Part;
import dev.nimbus.table.Table;
import dev.nimbus.table.Tally;
import dev.nimbus.table.Totals;

/** Holds a block's stored rows to what the rules give: the same rows, each once, and no others. */
final class Comparison implements Results {
  private final Problem problem;
  private final Tally tally;
  private final StoredRows values;
  private final StoredRows losses;
  private final long[] position;

  Comparison(Table table, long block) {
    problem = table.problem();
    position = new long[problem.space().columns().size()];
    tally = new Tally(problem);
    values = new StoredRows(table, Part.VALUES, block);
    losses = new StoredRows(table, Part.P_POSITIONS, block);
  }

  @Override
  public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    int last = position.length - 1;
    System.arraycopy(origin, 0, position, 0, last);
    for (int i = from; i < to; i++) {
      position[last] = origin[last] + i;
      if (!problem.pOnly()) {
        values.expect(position);
        expectValue(0, grundy[i]);
        if (problem.remoteness()) {
          expectValue(1, remoteness[i]);
        }
        values.advance();
      }
      if (grundy[i] == 0) {
        losing(position);
      } else if (losses.isAt(position)) {
        losses.expectEnd();
      }
    }
    if (!problem.pOnly()) {
      tally.addValues(origin, from, to, grundy, remoteness);
    }
  }

  @Override
  public void outcomes(long[][] columns, int rows) {
    int keys = position.length;
    boolean listsLosses = problem.listsLosses();
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < keys; column++) {
        position[column] = columns[column][row];
      }
      values.expect(position);
      expectValue(0, columns[keys][row]);
      expectValue(1, columns[keys + 1][row]);
      values.advance();
      if (listsLosses && columns[keys][row] != position[keys - 1]) {
        losses.expect(position);
        losses.advance();
      } else if (losses.isAt(position)) {
        losses.expectEnd();
      }
    }
    tally.addOutcomes(columns, rows);
  }

  private void expectValue(int index, long expected) {
    if (values.value(index) != expected) {
      Column column = Part.VALUES.schema(problem).get(position.length + index);
      throw values.wrong(
          position,
          "has %s %s, but the rules give %s"
              .formatted(
                  column.name(), column.format(values.value(index)), column.format(expected)));
    }
  }

  @Override
  public void losing(long[] loss) {
    losses.expect(loss);
    losses.advance();
    tally.addLoss(loss);
  }

  /** The totals of the stored rows, which are now known to be the expected ones. */
  Totals finish() {
    values.expectEnd();
    losses.expectEnd();
    return tally.totals();
  }
}
