package dev.nimbus.core.space;

/**
 * The order of a table that is solved by rank. Each wave but the last is one band of ranks, whose
 * values go into a message alone. The last has all the tiles, which write those values as rows.
 */
public record RankBands(Tiling tiling) implements Partition {
  private static final int MOST_BANDS = 1024;

  /** Above the id of any tile. */
  private static final long FIRST_ID = 1L << 62;

  public int bands() {
    return (int) Math.min(tiling.blocks(), MOST_BANDS);
  }

  public static long idOf(int band) {
    return FIRST_ID + band;
  }

  @Override
  public int waves() {
    return bands() + 1;
  }

  @Override
  public long[] wave(int wave) {
    return wave < bands() ? new long[] {idOf(wave)} : tiling.all();
  }

  @Override
  public int waveOf(long block) {
    return block < FIRST_ID ? bands() : (int) (block - FIRST_ID);
  }

  @Override
  public long blocks() {
    return bands() + tiling.blocks();
  }
}
