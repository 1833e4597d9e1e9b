package dev.nimbus.family.board.space;

import dev.nimbus.core.space.Numbering;

/**
 * The index of a board is its taken squares, below the square of the piece if it has one.
 *
 * @param taken holds those of the position whose options follow
 */
record BoardNumbering(BoardSpace space, long[] taken) implements Numbering {
  @Override
  public long size() {
    return (long) space.places() << space.squares();
  }

  @Override
  public Drift drift() {
    return space.hasPiece() ? Drift.UNKNOWN : Drift.RISES;
  }

  @Override
  public long indexOf(long[] position) {
    return space.hasPiece() ? position[0] << space.squares() | position[1] : position[0];
  }

  @Override
  public void start(long[] position) {
    taken[0] = space.taken(position);
  }

  @Override
  public long indexOfOption(long[] option) {
    Numbering.require(option.length == (space.hasPiece() ? 2 : 1));
    Numbering.require((space.taken(option) & (taken[0] | -1L << space.squares())) == taken[0]);
    Numbering.require(!space.hasPiece() || space.contains(option));
    return indexOf(option);
  }

  @Override
  public boolean positionAt(long ordinal, long[] position) {
    position[0] = ordinal >>> space.squares();
    position[position.length - 1] = ordinal & ((1L << space.squares()) - 1);
    return space.contains(position);
  }
}
