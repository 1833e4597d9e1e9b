package dev.nimbus.engine.recurrence;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.space.Partition;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.recurrence.derive.SweepOrder;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order of a table whose positions are solved in bands of the sweep's first coordinate. Each
 * wave solves one band, and writes the rows of the blocks that the band before it completed. So
 * where the bands must follow each other, the other cores still have work.
 */
final class SweepBands implements Partition {
  /** The block of the first band. It is above the id of any tile. */
  static final long FIRST = 1L << 62;

  private final Tiling rows;
  private final Linear coordinate;
  private final long thickness;
  private final int count;
  private transient long @Nullable [][] waves;

  SweepBands(Tiling rows, SweepOrder order, long thickness) {
    this.rows = rows;
    this.thickness = thickness;
    coordinate = order.coordinates().get(order.axes()[0]);
    count = (int) (order.box().high()[order.axes()[0]] / thickness) + 1;
  }

  @Override
  public int waves() {
    return count + 1;
  }

  @Override
  public synchronized long[] wave(int wave) {
    if (waves == null) {
      List<LongArrayList> all = Stream.generate(LongArrayList::new).limit(waves()).toList();
      IntStream.range(0, count).forEach(band -> all.get(band).add(FIRST + band));
      LongStream.of(rows.all()).forEach(block -> all.get(waveOf(block)).add(block));
      waves = all.stream().map(LongArrayList::toLongArray).toArray(long[][]::new);
    }
    return waves[wave];
  }

  @Override
  public int waveOf(long block) {
    return (int)
        (block >= FIRST ? block - FIRST : coordinate.greatestIn(rows.tile(block)) / thickness + 1);
  }

  @Override
  public long blocks() {
    return count + rows.blocks();
  }

  /** The band that a block waits for. That one has waited for all before it. */
  long[] inputs(long block) {
    return waveOf(block) == 0 ? new long[0] : new long[] {FIRST + waveOf(block) - 1};
  }
}
