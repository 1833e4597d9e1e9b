package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Tracks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.stream.IntStream;

/** The lines of a game of two or three rays, of which one runs along the rows. */
final class SweptValues implements LineValues {
  /** A plane is set up once a piece, and the words of a longer piece would leave the cache. */
  private static final int PIECE = 2048;

  private final TileLines tileLines;
  private final IncomingSets incoming;
  private final int along;
  private final int[] crossing;
  private WordPlanes planes = new WordPlanes(new IncomingSets(0), 0, 0);

  private SweptValues(TileLines tileLines) {
    this.tileLines = tileLines;
    incoming = new IncomingSets(tileLines.count());
    along = IntArrayList.wrap(tileLines.steps()).indexOf(0);
    crossing =
        IntStream.range(0, tileLines.steps().length).filter(track -> track != along).toArray();
  }

  /** These if they suit the moves, and otherwise those of any rays and steps. */
  static LineValues orGeneral(Tracks tracks, TileLines lines) {
    int rays = tracks.remembering();
    boolean suits =
        rays == tracks.all().size()
            && (rays == 2 || rays == 3)
            && lines.hasEvenSteps()
            && IntStream.of(lines.steps()).sum() == rays - 1;
    return suits ? new SweptValues(lines) : new RayValues(tracks, lines);
  }

  @Override
  public void read(int line, LongBuffer message) {
    incoming.read(line, message);
  }

  @Override
  public void open() {
    planes =
        new WordPlanes(
            incoming,
            incoming.sharedBelow(tileLines.starts(crossing.length + 1)),
            tileLines.greatestValue(incoming.above()));
  }

  @Override
  public int pieceLength() {
    return PIECE;
  }

  @Override
  public void solve(int row, int[] lines, long[] values, int from, int to) {
    planes.sweep(
        lines[along], lines[crossing[0]], lines[crossing[crossing.length - 1]], values, from, to);
  }

  @Override
  public void pass(int[] lines, long value) {
    for (int line : lines) {
      planes.add(line, value);
    }
  }

  @Override
  public void write(int line, LongArrayList message) {
    planes.write(line, message);
  }
}
