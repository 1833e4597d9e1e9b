package dev.nimbus.family.partizan.space;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;

/** The tiling of a board, in which each position is two: one for each side to move. */
final class SidedTiling extends Tiling {
  private final Tiling board;

  SidedTiling(Box box, long[] shape, Tiling board) {
    super(box, shape);
    this.board = board;
  }

  @Override
  public boolean isCountable() {
    return board.isCountable();
  }

  @Override
  public long blocks() {
    return board.blocks();
  }

  @Override
  public double largestBlock() {
    return 2 * board.largestBlock();
  }

  @Override
  public int waves() {
    return board.waves();
  }

  @Override
  public long[] wave(int wave) {
    return board.wave(wave);
  }

  @Override
  public int waveOf(long block) {
    return board.waveOf(block);
  }

  @Override
  public long blockOf(long[] position) {
    return board.blockOf(position);
  }

  @Override
  public Block block(long id) {
    return new Sided(board.block(id));
  }

  private record Sided(Block board) implements Block {
    @Override
    public int size() {
      return 2 * board.size();
    }

    @Override
    public int offsetOf(long[] position) {
      return 2 * board.offsetOf(position) + (int) position[position.length - 1];
    }

    @Override
    public void positionAt(int offset, long[] position) {
      board.positionAt(offset >> 1, position);
      position[position.length - 1] = offset & 1;
    }
  }
}
