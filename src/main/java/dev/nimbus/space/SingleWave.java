package dev.nimbus.space;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tiles that need nothing of each other. */
public record SingleWave(Tiling tiling) implements Partition {
  @Override
  public int waves() {
    return 1;
  }

  @Override
  public long[] wave(int wave) {
    return IntStream.range(0, tiling.waves())
        .mapToObj(tiling::wave)
        .flatMapToLong(LongStream::of)
        .toArray();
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
