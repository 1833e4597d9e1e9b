package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Tracks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** What the lines through a tile know of the Grundy values behind them. */
public interface LineValues {
  /** Makes the state of a tile's lines, before any has arrived. */
  interface Factory {
    LineValues create(Tracks tracks, TileLines lines);
  }

  void read(int line, LongBuffer message);

  /** Called once every line has arrived. */
  void open();

  /** How many places of a row it is best given at a time. */
  default int pieceLength() {
    return Bands.PIECE;
  }

  /**
   * Solves places {@code [from, to)} of a row, and shows them to its lines. It may change {@code
   * lines}, which has each track's line through the first.
   */
  void solve(int row, int[] lines, long[] values, int from, int to);

  /** Shows a position's value to the lines, one a track, that pass through it. */
  void pass(int[] lines, long value);

  void write(int line, LongArrayList message);
}
