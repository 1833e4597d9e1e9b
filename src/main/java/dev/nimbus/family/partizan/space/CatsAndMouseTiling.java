package dev.nimbus.family.partizan.space;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;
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
    return new Tile(space, tile(id));
  }

  /** For each square of the mouse, the ascending cats on other dark squares. */
  private static final class Tile implements Block {
    /**
     * {@code [mouse][cat][square]}: the ways to place this cat and the later ones, this on that
     * square or a later one.
     */
    private final int[][][] completions;

    /** The first offset of each square of the mouse, and then the size. */
    private final int[] starts;

    Tile(CatsAndMouseSpace space, Box tile) {
      int squares = space.squares();
      completions = new int[squares][][];
      starts = new int[squares + 1];
      for (int mouse = 0; mouse < squares; mouse++) {
        completions[mouse] = space.isDark(mouse) ? completions(space, tile, mouse) : new int[1][1];
        starts[mouse + 1] = starts[mouse] + completions[mouse][0][0];
      }
    }

    private static int[][] completions(CatsAndMouseSpace space, Box tile, int mouse) {
      int[][] ways = new int[space.cats()][space.squares() + 1];
      for (int cat = ways.length - 1; cat >= 0; cat--) {
        for (int square = (int) tile.high()[cat + 1]; square >= 0; square--) {
          boolean allowed =
              square >= tile.low()[cat + 1] && square != mouse && space.isDark(square);
          int later = cat + 1 == ways.length ? 1 : ways[cat + 1][square + 1];
          ways[cat][square] = ways[cat][square + 1] + (allowed ? later : 0);
        }
      }
      return ways;
    }

    @Override
    public int size() {
      return starts[starts.length - 1];
    }

    @Override
    public int offsetOf(long[] position) {
      int[][] ways = completions[(int) position[0]];
      int offset = starts[(int) position[0]];
      for (int cat = 0, least = 0; cat < ways.length; cat++) {
        int square = (int) position[cat + 1];
        offset += ways[cat][least] - ways[cat][square];
        least = square + 1;
      }
      return offset;
    }

    @Override
    public void positionAt(int offset, long[] position) {
      // Each search begins at what the array holds, if that is not too far: it is mostly near by.
      int mouse = (int) Math.max(0, Math.min(position[0], completions.length - 1L));
      mouse = starts[mouse] <= offset ? mouse : 0;
      while (starts[mouse + 1] <= offset) {
        mouse++;
      }
      position[0] = mouse;
      int[][] ways = completions[mouse];
      for (int cat = 0, square = 0, rest = offset - starts[mouse]; cat < ways.length; cat++) {
        int remaining = ways[cat][square] - rest;
        int near = (int) Math.max(square, Math.min(position[cat + 1], completions.length));
        square = ways[cat][near] >= remaining ? near : square;
        while (ways[cat][square + 1] >= remaining) {
          square++;
        }
        rest = ways[cat][square] - remaining;
        position[cat + 1] = square++;
      }
    }
  }
}
