package dev.nimbus.core;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/** The values of some positions in arrays, one for each column of a goal. They are not copied. */
public final class Values implements ValueRows {
  /** Beside the Grundy value of a position that a table gives by leaving its row out. */
  public static final long UNKNOWN = -1;

  private static final long[] ABSENT = {};
  private static final Spares<Values> SPARES = new Spares<>();

  private final Goal goal;
  private final long[][] columns;
  private final long[] remoteness;

  /** Over these arrays, in the order of {@link Goal#names}. */
  public Values(Goal goal, long[]... columns) {
    this.goal = goal;
    this.columns = columns;
    int place = goal.columns().indexOf(ValueColumn.REMOTENESS);
    remoteness = place < 0 ? ABSENT : columns[1 + place];
  }

  /** All zeros. */
  public static Values of(Goal goal, int rows) {
    return new Values(goal, new long[1 + goal.columns().size()][rows]);
  }

  /** With any numbers in it. */
  public static Values recycled(Goal goal, int rows) {
    return SPARES
        .take(spare -> spare.rows() == rows && spare.goal.equals(goal))
        .orElseGet(() -> of(goal, rows));
  }

  /** Gives its arrays up. */
  public void recycle() {
    SPARES.give(this);
  }

  public Goal goal() {
    return goal;
  }

  public int rows() {
    return columns[0].length;
  }

  /** How many columns it has, with the Grundy value. */
  public int width() {
    return columns.length;
  }

  public long[] column(int column) {
    return columns[column];
  }

  public long[] grundy() {
    return columns[0];
  }

  /** Empty unless the goal has it. */
  public long[] remoteness() {
    return remoteness;
  }

  public OptionalLong remoteness(int row) {
    return remoteness.length == 0 || remoteness[row] == UNKNOWN
        ? OptionalLong.empty()
        : OptionalLong.of(remoteness[row]);
  }

  @Override
  public long get(int column, int row) {
    return columns[column][row];
  }

  /** Copies a row, of rows that have these columns. */
  public void set(int row, ValueRows from, int fromRow) {
    for (int column = 0; column < columns.length; column++) {
      columns[column][row] = from.get(column, fromRow);
    }
  }

  public Values select(int[] rows) {
    Values selected = of(goal, rows.length);
    for (int column = 0; column < columns.length; column++) {
      for (int at = 0; at < rows.length; at++) {
        selected.columns[column][at] = columns[column][rows[at]];
      }
    }
    return selected;
  }

  /** What a row has beside its Grundy value. */
  public Map<ValueColumn, Long> others(int row) {
    if (columns.length == 1) {
      return Map.of();
    }
    Map<ValueColumn, Long> others = new LinkedHashMap<>();
    for (int column = 1; column < columns.length; column++) {
      if (columns[column][row] != UNKNOWN) {
        others.put(goal.columns().get(column - 1), columns[column][row]);
      }
    }
    return others;
  }
}
