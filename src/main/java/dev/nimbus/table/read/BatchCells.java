package dev.nimbus.table.read;

import dev.nimbus.table.format.Column;
import java.util.List;

/** One row of some columns, none of which has text of its own. */
public record BatchCells(List<Column> declared, long[][] columns, int row) implements Cells {
  @Override
  public long number(int column) {
    return columns[column][row];
  }

  @Override
  public String text(int column) {
    return declared.get(column).kind() == Column.Kind.OPTIONAL_NUMBER && number(column) < 0
        ? ""
        : declared.get(column).format(number(column));
  }
}
