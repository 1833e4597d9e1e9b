package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.space.Box;
import dev.nimbus.space.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** Passes on the rows of a two-heap tile, and keeps their values for its mirror image. */
final class Mirror implements Results {
  /** This many rows of the image fill a cache line of the original's. */
  private static final int STRIP = 16;

  private final Box tile;
  private final Results results;
  private final long[] words;
  private final int pairsInRow;

  /** Values take half a word each, so they must be below 2^32. */
  Mirror(Box tile, Results results) {
    this.tile = tile;
    this.results = results;
    pairsInRow = (int) (tile.side(1) + 1) / 2;
    words = new long[Math.toIntExact(tile.side(0) * pairsInRow)];
  }

  @Override
  public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    int start = (int) (origin[0] - tile.low()[0]) * pairsInRow;
    for (int place = from; place < to; place++) {
      words[start + (place >> 1)] |= grundy[place] << (place << 5);
    }
    results.values(origin, from, to, grundy, remoteness);
  }

  @Override
  public void losing(long[] position) {
    results.losing(position);
  }

  void send(Mailbox mailbox, long image) {
    mailbox.send(image, LongArrayList.wrap(words));
  }

  /** Gives the rows of a tile, from the letter of its mirror image. */
  static void copy(Box tile, LongBuffer letter, Results results) {
    int rows = (int) tile.side(0);
    int length = (int) tile.side(1);
    int pairs = (rows + 1) / 2;
    long[][] strip = new long[STRIP][length];
    long[] origin = tile.low().clone();
    long[] noRemoteness = {};
    for (int top = 0; top < rows; top += STRIP) {
      int height = Math.min(STRIP, rows - top);
      for (int place = 0; place < length; place++) {
        for (int row = 0; row < height; row += 2) {
          long pair = letter.get(place * pairs + (top + row) / 2);
          strip[row][place] = pair & 0xffffffffL;
          strip[row + 1][place] = pair >>> Integer.SIZE;
        }
      }
      for (int row = 0; row < height; row++, origin[0]++) {
        results.values(origin, 0, length, strip[row], noRemoteness);
      }
    }
  }
}
