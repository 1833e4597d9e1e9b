package dev.nimbus.space;

/** A space cut into blocks, in waves: a move stays in its block or leads to an earlier wave. */
public interface Partition {
  int waves();

  /** The ids of a wave's blocks, ascending. They can be solved at the same time. */
  long[] wave(int wave);

  int waveOf(long block);

  long blockOf(long[] position);

  Block block(long id);

  /** How many blocks there are. */
  long blocks();
}
