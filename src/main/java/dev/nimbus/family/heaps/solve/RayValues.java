package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.lines.Union;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The line of a ray holds the set of its values so far; the line of a step, the latest one. */
final class RayValues implements LineValues {
  static final long NONE = -1;

  private final TileLines tileLines;
  private final int rays;
  private final int rayLines;
  private final long[] latest;

  /** Null unless there is an offset ray. */
  private final int @Nullable [] sources;

  private final LineSets sets;
  private final Union options;

  /** It keeps {@code latest}, the values of the lines of steps, up to date. */
  RayValues(Tracks tracks, TileLines tileLines, IncomingSets incoming, long[] latest) {
    this.tileLines = tileLines;
    this.latest = latest;
    rays = tracks.remembering();
    rayLines = tileLines.start(rays);
    sources = tracks.gathers() ? tracks.sources() : null;
    long least = tracks.gathers() ? 0 : incoming.sharedBelow(tileLines.starts(rays));
    long arrived = Math.max(incoming.above(), LongStream.of(latest).max().orElse(NONE) + 1);
    sets = new LineSets(incoming, least, tileLines.greatestValue(arrived));
    options = sets.union(IntStream.range(0, rays).toArray());
  }

  @Override
  public void solve(int row, int[] lines, long[] values, int from, int to) {
    for (int place = from; place < to; place++) {
      long value = options.mex(lines);
      while (isOneStepAway(lines, value)) {
        value = options.after(lines, value);
      }
      values[place] = value;
      pass(lines, value);
      tileLines.advance(row, place, lines);
    }
  }

  private boolean isOneStepAway(int[] lines, long value) {
    for (int step = rays; step < lines.length; step++) {
      if (latest[lines[step] - rayLines] == value) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void pass(int[] lines, long value) {
    if (sources == null) {
      sets.addToEach(lines, rays, value);
    }
    for (int ray = 0; sources != null && ray < rays; ray++) {
      long gathered =
          sources[ray] == Track.POSITION ? value : latest[lines[sources[ray]] - rayLines];
      if (gathered != NONE) {
        sets.add(lines[ray], gathered);
      }
    }
    for (int step = rays; step < lines.length; step++) {
      latest[lines[step] - rayLines] = value;
    }
  }

  @Override
  public void write(int line, LongArrayList message) {
    sets.write(line, message);
  }
}
