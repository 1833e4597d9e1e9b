package dev.nimbus.kernel;

import dev.nimbus.exchange.TileLines;
import dev.nimbus.exchange.Tracks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** What the lines through a tile know of the Grundy values behind them. */
interface LineValues {
  /** Makes the state of a tile's lines, before any has arrived. */
  interface Factory {
    LineValues create(Tracks tracks, TileLines lines);
  }

  void read(int line, LongBuffer letter);

  /** Called once every line has arrived. */
  void open();

  /** The mex of the options of the position that these lines, one a track, pass through. */
  long mex(int[] lines);

  /** Shows the lines that position's value. */
  void pass(int[] lines, long value);

  /** Solves places {@code [from, to)} of a row all at once, or returns false if it cannot. */
  default boolean sweep(int[] lines, long[] values, int from, int to) {
    return false;
  }

  void write(int line, LongArrayList letter);
}
