package dev.nimbus.family.board;

import dev.nimbus.core.space.Block;

/** A block of a board with a piece: for each square, the sets of taken squares that lack it. */
final class PieceTile implements Block {
  private final long first;

  /** The first offset of each square, and then the size. */
  private final int[] starts;

  PieceTile(int squares, long id, int lowBits) {

    first = id << lowBits;
    starts = new int[squares + 1];
    for (int square = 0; square < squares; square++) {
      int sets = square < lowBits ? 1 << (lowBits - 1) : 1 << lowBits;
      starts[square + 1] = starts[square] + ((first >>> square & 1) == 0 ? sets : 0);
    }
  }

  @Override
  public int size() {
    return starts[starts.length - 1];
  }

  @Override
  public int offsetOf(long[] position) {
    long low = position[1] - first;
    long below = (1L << position[0]) - 1;
    // The piece's own bit is always 0, and is squeezed out.
    return starts[(int) position[0]] + (int) ((low & below) | (low & ~below) >>> 1);
  }

  @Override
  public void positionAt(int offset, long[] position) {
    int square = 0;
    while (starts[square + 1] <= offset) {
      square++;
    }
    long rest = (long) offset - starts[square];
    long below = (1L << square) - 1;
    position[0] = square;
    position[1] = first + ((rest & below) | (rest & ~below) << 1);
  }
}
