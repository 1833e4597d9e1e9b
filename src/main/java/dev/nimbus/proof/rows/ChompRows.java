package dev.nimbus.proof.rows;

/**
 * Chomp on three rows with the third fixed. A column h1 has at most one P-position, and its value
 * is that position's h0 - h1.
 */
public record ChompRows() implements RowGame {
  @Override
  public String spec() {
    return "chomp:3";
  }

  @Override
  public int across() {
    return 2;
  }

  @Override
  public int along() {
    return 1;
  }

  @Override
  public int start(int row) {
    return row;
  }

  @Override
  public int largestRow() {
    return 30_000;
  }
}
