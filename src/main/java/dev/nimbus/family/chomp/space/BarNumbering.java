package dev.nimbus.family.chomp.space;

import dev.nimbus.core.space.Numbering;

/**
 * The index of a bar is a sum of one weight for each row, as in its {@link BarTile}.
 *
 * @param weights for each row in turn, that of each of its lengths
 */
record BarNumbering(BarTile whole, int lengths, long[] weights, long[] from) implements Numbering {
  static BarNumbering of(BarSpace space) {
    BarTile whole = new BarTiling(space.box(), space.box().sides()).block(0);
    int lengths = (int) space.width() + 1;
    long[] weights = new long[space.rows() * lengths];
    for (int row = 0; row < space.rows(); row++) {
      // The first row is never empty.
      int least = row == 0 ? 1 : 0;
      System.arraycopy(whole.weights(row), 0, weights, row * lengths + least, lengths - least);
    }
    return new BarNumbering(whole, lengths, weights, new long[space.rows()]);
  }

  @Override
  public long size() {
    return whole.size();
  }

  @Override
  public Drift drift() {
    return Drift.FALLS;
  }

  @Override
  public long indexOf(long[] position) {
    return whole.offsetOf(position);
  }

  @Override
  public void start(long[] position) {
    System.arraycopy(position, 0, from, 0, from.length);
  }

  @Override
  public long indexOfOption(long[] option) {
    Numbering.require(option.length == from.length && option[0] > 0);
    long index = 0;
    long above = lengths;
    for (int row = 0; row < option.length; row++) {
      long length = option[row];
      Numbering.require((length | (from[row] - length) | (above - length)) >= 0);
      index += weights[row * lengths + (int) length];
      above = length;
    }
    return index;
  }

  @Override
  public boolean positionAt(long ordinal, long[] position) {
    whole.positionAt((int) ordinal, position);
    return true;
  }
}
