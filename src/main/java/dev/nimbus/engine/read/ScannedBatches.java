package dev.nimbus.engine.read;

import dev.nimbus.table.read.Batches;
import dev.nimbus.table.read.Cells;

/** Gathers the positions of a scan into batches, for a table that lacks rows and has no draws. */
final class ScannedBatches implements TableReader.Visitor {
  private final long[][] columns;
  private final Batches reader;
  private int rows;

  private ScannedBatches(int keys, Batches reader) {
    columns = new long[keys + 1][Batches.ROWS];
    this.reader = reader;
  }

  static void of(TableReader table, long block, Batches reader) {
    ScannedBatches batches = new ScannedBatches(table.table().schema().keys().size(), reader);
    table.scan(block, batches);
    reader.take(batches.columns, batches.rows);
  }

  @Override
  public void position(Cells cells, long value) {
    int keys = columns.length - 1;
    for (int column = 0; column < keys; column++) {
      columns[column][rows] = cells.number(column);
    }
    columns[keys][rows] = value;
    if (++rows == Batches.ROWS) {
      reader.take(columns, rows);
      rows = 0;
    }
  }

  @Override
  public void draw(Cells cells) {
    throw new IllegalStateException("a batch has no draws");
  }
}
