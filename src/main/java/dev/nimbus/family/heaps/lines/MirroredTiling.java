package dev.nimbus.family.heaps.lines;

import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.family.heaps.space.Moves;
import java.util.stream.LongStream;

/**
 * A tiling of heaps of which the first two may change places. A tile with the larger first heaps is
 * a copy of its mirror image, and is written with it.
 */
public record MirroredTiling(Tiling tiling) implements Partition {
  public long mirror(long block) {
    return tiling.blockOf(Moves.swapped(tiling.tile(block).low(), 1));
  }

  public boolean isCopy(long block) {
    return mirror(block) < block;
  }

  @Override
  public int waves() {
    return tiling.waves();
  }

  @Override
  public long[] wave(int wave) {
    return LongStream.of(tiling.wave(wave)).filter(block -> !isCopy(block)).toArray();
  }

  @Override
  public int waveOf(long block) {
    return tiling.waveOf(block);
  }

  @Override
  public long[] filledWith(long block) {
    return LongStream.of(block, mirror(block)).distinct().toArray();
  }

  @Override
  public long blocks() {
    return tiling.blocks();
  }
}
