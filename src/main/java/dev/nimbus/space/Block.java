package dev.nimbus.space;

/** The positions that one task solves, numbered from 0 in table order. */
public interface Block {
  int size();

  /** The number of a position of this block. */
  int offsetOf(long[] position);

  /** Writes the position that has this number. */
  void positionAt(int offset, long[] position);

  /** Gives out values that are held by offset. {@code position} is scratch space. */
  default void report(long[] grundy, long[] remoteness, long[] position, Results results) {
    for (int offset = 0; offset < grundy.length; offset++) {
      positionAt(offset, position);
      position[position.length - 1] -= offset;
      results.values(position, offset, offset + 1, grundy, remoteness);
    }
  }
}
