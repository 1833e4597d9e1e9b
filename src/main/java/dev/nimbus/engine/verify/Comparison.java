package dev.nimbus.engine.verify;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Values;
import dev.nimbus.core.simd.Loops;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.read.StoredRows;
import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.LossPages;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.ShortRuns;
import dev.nimbus.table.format.Tally;
import dev.nimbus.table.format.Totals;
import java.util.List;

/** Holds a block's stored rows to what the rules give: the same rows, each once, and no others. */
public final class Comparison implements Results {
  private final Problem problem;
  private final Tally tally;
  private final StoredRows values;
  private final StoredRows losses;
  private final LossPages tallied;
  private final ShortRuns shortRuns;
  private final Loops loops;
  private final long[] position;

  public Comparison(BlockTable table, long block) {
    problem = table.problem();
    position = new long[problem.space().columns().size()];
    Loops.expect(problem.pOnly() ? 0 : table.positions());
    loops = Loops.current();
    tally = new Tally(problem.schema());
    tallied = new LossPages(problem.schema(), page -> tally.addRows(Part.P_POSITIONS, page));
    values = new StoredRows(table, Part.VALUES, block, true);
    losses = new StoredRows(table, Part.P_POSITIONS, block, true);
    shortRuns =
        new ShortRuns(
            problem.schema(), this::compare, page -> rows(Part.VALUES, page), this::losing);
  }

  @Override
  public void values(long[] origin, int from, int to, Values expected) {
    if (problem.pOnly()) {
      compare(origin, from, to, expected);
    } else {
      shortRuns.add(origin, from, to, expected);
    }
  }

  private void compare(long[] origin, int from, int to, Values expected) {
    long[] grundy = expected.grundy();
    int last = position.length - 1;
    System.arraycopy(origin, 0, position, 0, last);
    for (int next = from, end; next < to; next = end) {
      end = problem.pOnly() ? to : next + Math.min(to - next, Math.max(1, values.rowsLeftInPage()));
      boolean equal = problem.pOnly() || values.skipIfEqual(origin, next, end, expected);
      position[last] = origin[last] + end - 1;
      if (!equal || losses.isAtOrBefore(position) || loops.min(grundy, next, end) == 0) {
        compareEach(origin[last], next, end, expected, !equal);
      }
    }
    if (!problem.pOnly()) {
      tally.addValues(origin, from, to, expected);
    }
  }

  /** Takes the P-positions of a stretch and, if its values differ, finds the first that does. */
  private void compareEach(long start, int from, int to, Values expected, boolean differs) {
    long[] grundy = expected.grundy();
    for (int i = from; i < to; i++) {
      position[position.length - 1] = start + i;
      if (differs) {
        values.expect(position);
        for (int column = 0; column < expected.width(); column++) {
          expectValue(column, expected.get(column, i));
        }
        values.advance();
      }
      if (grundy[i] == 0) {
        losing(position);
      } else if (losses.isAt(position)) {
        losses.expectEnd();
      }
    }
  }

  @Override
  public void rows(Part part, List<Ids> columns) {
    StoredRows stored = part == Part.VALUES ? values : losses;
    long[][] cells = columns.stream().map(Ids::keys).toArray(long[][]::new);
    for (int row = stored.skipEqual(columns); row < columns.get(0).size(); row++) {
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
  public void batch(long[][] columns, int rows, Goal goal) {
    shortRuns.add(columns, rows);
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
    tallied.add(loss);
  }

  /** The totals of the stored rows, which are now known to be the expected ones. */
  public Totals finish() {
    shortRuns.flush();
    values.expectEnd();
    losses.expectEnd();
    tallied.flush();
    return tally.totals();
  }
}
