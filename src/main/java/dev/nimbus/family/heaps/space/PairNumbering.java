package dev.nimbus.family.heaps.space;

import dev.nimbus.core.space.Numbering;
import java.util.Objects;

/**
 * The index of two heaps. Sixteen rows lie side by side, so that options along a column or a
 * diagonal share cache lines, as those along a row do. That takes fewer instructions than the
 * tables of a {@link HeapNumbering}.
 *
 * @param limits how many sizes each heap of an option may have
 */
record PairNumbering(HeapSpace space, long smallest, long rows, long columns, long[] limits)
    implements Numbering {
  private static final int SHIFT = 4;
  static final int STRIP = 1 << SHIFT;

  @Override
  public long size() {
    return (rows + STRIP - 1) / STRIP * STRIP * columns;
  }

  @Override
  public Drift drift() {
    return space.drift();
  }

  @Override
  public long indexOf(long[] position) {
    return index(position[0] - smallest, position[1] - smallest);
  }

  private long index(long row, long column) {
    return row + (row >> SHIFT) * (STRIP * columns - STRIP) + (column << SHIFT);
  }

  @Override
  public void start(long[] position) {
    limits[0] = space.mayGrow(0) ? rows : position[0] - smallest + 1;
    limits[1] = space.mayGrow(1) ? columns : position[1] - smallest + 1;
  }

  @Override
  public long indexOfOption(long[] option) {
    Numbering.require(option.length == 2);
    return index(
        Objects.checkIndex(option[0] - smallest, limits[0]),
        Objects.checkIndex(option[1] - smallest, limits[1]));
  }

  @Override
  public long ordinals() {
    return rows * columns;
  }

  @Override
  public boolean positionAt(long ordinal, long[] position) {
    position[0] = smallest + ordinal / columns;
    position[1] = smallest + ordinal % columns;
    return true;
  }
}
