package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.lines.Union;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The line of a ray holds the set of its values so far; the line of a step, the latest one. */
final class RayValues implements LineValues {
  private static final long NONE = -1;

  private final TileLines tileLines;
  private final int rays;
  private final int rayLines;
  private final IncomingSets incoming;
  private final long[] latest;
  private LineSets sets = LineSets.NONE;
  private Union options = Union.NONE;

  RayValues(Tracks tracks, TileLines tileLines) {
    this.tileLines = tileLines;
    rays = tracks.remembering();
    rayLines = tileLines.start(rays);
    incoming = new IncomingSets(rayLines);
    latest = new long[tileLines.count() - rayLines];
    Arrays.fill(latest, NONE);
  }

  @Override
  public void read(int line, LongBuffer message) {
    if (line < rayLines) {
      incoming.read(line, message);
    } else {
      latest[line - rayLines] = message.get();
    }
  }

  @Override
  public void open() {
    long least = incoming.sharedBelow(tileLines.starts(rays));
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
    sets.addToEach(lines, rays, value);
    for (int step = rays; step < lines.length; step++) {
      latest[lines[step] - rayLines] = value;
    }
  }

  @Override
  public void write(int line, LongArrayList message) {
    if (line < rayLines) {
      sets.write(line, message);
    } else {
      message.add(latest[line - rayLines]);
    }
  }
}
