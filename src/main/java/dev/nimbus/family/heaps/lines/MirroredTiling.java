package dev.nimbus.family.heaps.lines;

import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.Tiling;
import java.util.stream.LongStream;

/**
 * A square tiling of two heaps whose order does not matter. A tile with the larger first heaps is a
 * copy of its mirror image, and comes one wave after it.
 */
public record MirroredTiling(Tiling tiling) implements Partition {
  public long mirror(long block) {
    long[] corner = tiling.tile(block).low();
    return tiling.blockOf(new long[] {corner[1], corner[0]});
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
    // Copies are quick, so they go last and fill the cores that would wait.
    return LongStream.concat(
            LongStream.of(tiling.wave(wave)).filter(block -> !isCopy(block)),
            LongStream.of(tiling.wave(wave - 1)).filter(this::isCopy))
        .toArray();
  }

  @Override
  public int waveOf(long block) {
    return tiling.waveOf(block) + (isCopy(block) ? 1 : 0);
  }

  @Override
  public long blocks() {
    return tiling.blocks();
  }
}
