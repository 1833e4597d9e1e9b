package dev.nimbus.core.space;

import java.util.stream.LongStream;

/** A block that holds every point of a box. */
public final class FullTile implements Block {
  private final long[] low;
  private final int[] sides;
  private final int size;

  public FullTile(Box box) {
    low = box.low();
    size = box.volume().intValueExact();
    sides = LongStream.of(box.sides()).mapToInt(Math::toIntExact).toArray();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int offsetOf(long[] position) {
    int offset = (int) (position[0] - low[0]);
    for (int axis = 1; axis < sides.length; axis++) {
      offset = offset * sides[axis] + (int) (position[axis] - low[axis]);
    }
    return offset;
  }

  @Override
  public void positionAt(int offset, long[] position) {
    int rest = offset;
    for (int axis = sides.length - 1; axis >= 0; axis--) {
      position[axis] = low[axis] + rest % sides[axis];
      rest /= sides[axis];
    }
  }

  @Override
  public int runFrom(long[] position) {
    int last = sides.length - 1;
    return (int) (low[last] + sides[last] - position[last]);
  }
}
