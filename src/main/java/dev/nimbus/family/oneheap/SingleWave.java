package dev.nimbus.family.oneheap;

import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.Tiling;

/** Tiles that need nothing of each other. */
public record SingleWave(Tiling tiling) implements Partition {
  @Override
  public int waves() {
    return 1;
  }

  @Override
  public long[] wave(int wave) {
    return tiling.all();
  }

  @Override
  public int waveOf(long block) {
    return 0;
  }

  @Override
  public long blocks() {
    return tiling.blocks();
  }
}
