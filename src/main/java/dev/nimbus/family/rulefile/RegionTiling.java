package dev.nimbus.family.rulefile;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.BoxTiling;
import dev.nimbus.core.space.Tiling;
import java.util.stream.LongStream;

/** The tiles that may have positions of a region, and tile 0, whose files are always written. */
final class RegionTiling extends Tiling {
  /** No plan has so many blocks, so a larger grid need not be looked through. */
  private static final long MOST_SIFTED = 1 << 22;

  private final RegionSpace space;
  private final BoxTiling all;
  private long blocks = -1;

  RegionTiling(RegionSpace space, long[] shape) {
    super(space.box(), shape);
    this.space = space;
    all = new BoxTiling(space.box(), shape, false);
  }

  @Override
  public boolean has(long id) {
    return all.has(id) && (id == 0 || all.blocks() > MOST_SIFTED || space.hull().mayMeet(tile(id)));
  }

  @Override
  public long blocks() {
    if (blocks < 0) {
      blocks =
          all.blocks() > MOST_SIFTED
              ? all.blocks()
              : LongStream.range(0, all.blocks()).filter(this::has).count();
    }
    return blocks;
  }

  @Override
  public long[] wave(int wave) {
    return LongStream.of(all.wave(wave)).filter(this::has).toArray();
  }

  @Override
  public double largestBlock() {
    return Math.min(all.largestBlock(), (double) space.size());
  }

  @Override
  public Block block(long id) {
    return new RegionBlock(space, tile(id));
  }
}
