package dev.nimbus.engine.verify;

import dev.nimbus.engine.Problem;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.read.StoredRows;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.Tally;
import dev.nimbus.table.format.Totals;
import java.util.List;

/** Holds a block's stored rows to what the rules give: the same rows, each once, and no others. */
public final class Comparison implements Results {
  private final Problem problem;
  private final Tally tally;
  private final StoredRows values;
  private final StoredRows losses;
  private final long[] position;

  public Comparison(BlockTable table, long block) {
    problem = table.problem();
    position = new long[problem.space().columns().size()];
    tally = new Tally(problem.schema());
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
  public void rows(Part part, List<Ids> columns) {
    StoredRows stored = part == Part.VALUES ? values : losses;
    long[][] cells = columns.stream().map(Ids::keys).toArray(long[][]::new);
    for (int row = 0; row < columns.get(0).size(); row++) {
      for (int column = 0; column < position.length; column++) {
        position[column] = cells[column][row];
      }
      stored.expect(position);
      for (int column = position.length; column < cells.length; column++) {
        expectValue(column - position.length, cells[column][row]);
      }
      stored.advance();
    }
    tally.addRows(part, columns);
  }

  @Override
  public void count(Totals more) {
    tally.add(more);
  }

  private void expectValue(int index, long expected) {
    if (values.value(index) != expected) {
      Column column = problem.schema().columns(Part.VALUES).get(position.length + index);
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
  public Totals finish() {
    values.expectEnd();
    losses.expectEnd();
    return tally.totals();
  }
}
