package dev.nimbus.family.rulefile;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** The positions of a region within a tile, as runs along the last heap. */
final class RegionBlock implements Block {
  private final long[] low;
  private final long[] sides;

  /** For each run, the place of its first position among all the points of the tile. */
  private final long[] places;

  /** For each run, and for the end, how many positions come before it. */
  private final int[] offsets;

  RegionBlock(RegionSpace space, Box tile) {
    low = tile.low();
    sides = tile.sides();
    LongArrayList starts = new LongArrayList();
    IntArrayList counts = IntArrayList.of(0);
    space.runs(
        tile,
        (first, length) -> {
          starts.add(placeOf(first));
          counts.add(Math.toIntExact(counts.topInt() + length));
        });
    places = starts.toLongArray();
    offsets = counts.toIntArray();
  }

  private long placeOf(long[] position) {
    long place = 0;
    for (int heap = 0; heap < sides.length; heap++) {
      place = place * sides[heap] + position[heap] - low[heap];
    }
    return place;
  }

  /** The last entry that is no larger than what a binary search looked for. */
  private static int atOrBefore(int found) {
    return found >= 0 ? found : -found - 2;
  }

  @Override
  public int size() {
    return offsets[places.length];
  }

  @Override
  public int offsetOf(long[] position) {
    long place = placeOf(position);
    int run = atOrBefore(Arrays.binarySearch(places, place));
    return offsets[run] + (int) (place - places[run]);
  }

  @Override
  public void positionAt(int offset, long[] position) {
    int run = atOrBefore(Arrays.binarySearch(offsets, offset));
    long rest = places[run] + offset - offsets[run];
    for (int heap = sides.length - 1; heap >= 0; heap--) {
      position[heap] = low[heap] + rest % sides[heap];
      rest /= sides[heap];
    }
  }

  @Override
  public int runFrom(long[] position) {
    long place = placeOf(position);
    int run = atOrBefore(Arrays.binarySearch(places, place));
    return offsets[run + 1] - offsets[run] - (int) (place - places[run]);
  }
}
