package dev.nimbus.table.read;

/** A row of any table: its position columns, and then whatever else its part has. */
public interface Cells {
  /** Of a column of numbers; -1 stands for null. */
  long number(int column);

  /** Of any column, as it reads in the file; null is empty. */
  String text(int column);
}
