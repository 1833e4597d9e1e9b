package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.lines.Union;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Running unions: a line holds every value in the box below its position. */
final class BoxValues implements LineValues {
  private final TileLines tileLines;
  private final int[] sources;
  private final LineSets sets;
  private final Union options;

  BoxValues(Tracks tracks, TileLines tileLines, IncomingSets incoming) {
    this.tileLines = tileLines;
    sources = tracks.sources();
    // Unions copy low values from line to line, so the window cannot leave any out.
    sets = new LineSets(incoming, 0, tileLines.greatestValue(incoming.above()));
    options = sets.union(tracks.options());
  }

  @Override
  public void solve(int row, int[] lines, long[] values, int from, int to) {
    for (int place = from; place < to; place++) {
      values[place] = options.mex(lines);
      pass(lines, values[place]);
      tileLines.advance(row, place, lines);
    }
  }

  @Override
  public void pass(int[] lines, long value) {
    for (int track = 0; track < lines.length; track++) {
      if (sources[track] == Track.POSITION) {
        sets.add(lines[track], value);
      } else {
        sets.addAll(lines[track], lines[sources[track]]);
      }
    }
  }

  @Override
  public void write(int line, LongArrayList message) {
    sets.write(line, message);
  }
}
