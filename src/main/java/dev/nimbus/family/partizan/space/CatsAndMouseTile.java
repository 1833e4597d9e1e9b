package dev.nimbus.family.partizan.space;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;

/** A block of a hunt: for each square of the mouse, the ascending cats on other dark squares. */
final class CatsAndMouseTile implements Block {
  /**
   * {@code [mouse][cat][square]}: the ways to place this cat and the later ones, this on that
   * square or a later one.
   */
  private final int[][][] completions;

  /** The first offset of each square of the mouse, and then the size. */
  private final int[] starts;

  CatsAndMouseTile(CatsAndMouseSpace space, Box tile) {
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
        boolean allowed = square >= tile.low()[cat + 1] && square != mouse && space.isDark(square);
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
    int mouse = 0;
    while (starts[mouse + 1] <= offset) {
      mouse++;
    }
    position[0] = mouse;
    int[][] ways = completions[mouse];
    for (int cat = 0, square = 0, rest = offset - starts[mouse]; cat < ways.length; cat++) {
      int remaining = ways[cat][square] - rest;
      while (ways[cat][square + 1] >= remaining) {
        square++;
      }
      rest = ways[cat][square] - remaining;
      position[cat + 1] = square++;
    }
  }
}
