package dev.nimbus.engine.read;

import dev.nimbus.table.format.Column;
import dev.nimbus.table.format.Ids;
import java.util.List;

/**
 * The generalized Sprague-Grundy value of a position in a game with cycles (Smith 1966; Fraenkel
 * and Yesha 1986).
 *
 * @param grundy a number only if it {@link #isFinite is finite}
 * @param finiteOptions the finite values of the options of an infinite position, ascending and with
 *     commas
 * @param counter of a finite position. If a move raises its value, the answer can restore that at a
 *     lower counter, so a winner never goes round in circles.
 */
public record LoopyValue(long grundy, String finiteOptions, long counter) {
  public static final List<Column> COLUMNS =
      List.of(
          new Column("grundy", Column.Kind.OPTIONAL_NUMBER),
          new Column("finite_options", Column.Kind.TEXT),
          new Column("counter", Column.Kind.OPTIONAL_NUMBER));

  public static LoopyValue of(List<Ids> columns, int row) {
    return new LoopyValue(
        columns.get(0).key(row), columns.get(1).name(row), columns.get(2).key(row));
  }

  public boolean isFinite() {
    return grundy >= 0;
  }

  public boolean hasOption(String value) {
    return List.of(finiteOptions.split(",", -1)).contains(value);
  }

  /** As in {@code *2} and {@code inf(0,2)}. */
  @Override
  public String toString() {
    return isFinite() ? "*" + grundy : "inf(" + finiteOptions + ")";
  }
}
