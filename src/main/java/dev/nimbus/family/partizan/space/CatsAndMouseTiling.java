package dev.nimbus.family.partizan.space;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.BoxTiling;
import dev.nimbus.core.space.Tiling;
import java.util.Arrays;

/** Each cat's axis is cut into bands of rows. Cats only advance, so the last bands come first. */
final class CatsAndMouseTiling extends Tiling {
  private final CatsAndMouseSpace space;

  /** The same tiles, with the same ids, without the mouse. */
  private final Tiling cats;

  CatsAndMouseTiling(CatsAndMouseSpace space, long[] shape) {
    super(space.box(), shape);
    this.space = space;
    cats =
        new BoxTiling(
            space.box().withoutLastAxis(), Arrays.copyOfRange(shape, 1, shape.length), true);
  }

  @Override
  public long blocks() {
    return cats.blocks();
  }

  /** The most placements are in a tile whose cats are spread over the bands most evenly. */
  @Override
  public double largestBlock() {
    double placements = space.squares() / 2.0 - space.cats();
    for (int cat = 0; cat < space.cats(); cat++) {
      long sharing = cat / tiles[1];
      placements *= (shape[1] / 2.0 - sharing) / (sharing + 1);
    }
    return placements;
  }

  @Override
  public long[] wave(int wave) {
    return cats.wave(waves() - 1 - wave);
  }

  @Override
  public int waveOf(long block) {
    return waves() - 1 - cats.waveOf(block);
  }

  @Override
  public Block block(long id) {
    return new CatsAndMouseTile(space, tile(id));
  }
}
