package dev.nimbus.family.heaps;

import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.plan.Cost;
import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.stream.LongStream;

/** The {@link Cost} of following lines, which grows with the sets that cross a block's faces. */
final class LineCost {
  private LineCost() {}

  static Cost of(LinePlan plan) {
    Tiling tiling = plan.lineTiling();
    Tracks tracks = plan.tracks();
    long[] sides = tiling.tile(0).sides();
    double cells = tiling.largestBlock();
    double words = setWords(plan, tracks, sides);
    double stateBytes = 0;
    double messageBytes = 0;
    for (Track track : tracks.all()) {
      double inner = 1;
      double uncut = 1;
      for (int axis = 0; axis < sides.length; axis++) {
        double onward = Math.max(0, sides[axis] - track.direction()[axis]);
        inner *= onward;
        uncut *= sides[axis] < tiling.box().side(axis) ? onward : sides[axis];
      }
      boolean holdsSet = track.remembers() || plan.method() == LineMethod.SIEVE;
      double extra = plan.problem().remoteness() ? 16 : 0;
      stateBytes += (cells - inner) * (extra + (holdsSet ? 8 * words + 48 : 8));
      stateBytes += 4 * cells / sides[sides.length - 1];
      messageBytes += (cells - uncut) * (extra + (holdsSet ? 3 * words + 16 : 8));
    }
    double each = cellNanos(plan, tracks, words);
    double boundary = Cost.NANO * (0.3 * stateBytes + 2 * messageBytes);
    double block = Cost.NANO * cells * each + boundary + Cost.TASK_SECONDS;
    double filled = tiling.box().volume().doubleValue() / cells;
    double cpu = block * (filled + tiling.blocks()) / 2;
    if (plan.isMirrored()) {
      // Half the blocks only copy, and write.
      double copy = Cost.NANO * cells * Cost.COPY_NANOS + Cost.TASK_SECONDS;
      return new Cost(
          cells,
          block,
          Cost.TASK_BYTES + stateBytes + 3 * messageBytes + 4 * cells,
          messageBytes / 2 + 2 * cells,
          cpu * (block + copy) / (2 * block),
          boundary / (block + copy));
    }
    return new Cost(
        cells,
        block,
        Cost.TASK_BYTES + stateBytes + 3 * messageBytes,
        messageBytes,
        cpu,
        boundary / block);
  }

  /** The words in a line's set. */
  private static double setWords(LinePlan plan, Tracks tracks, long[] sides) {
    Box box = plan.problem().space().box();
    if (plan.method() == LineMethod.SIEVE) {
      return (box.side(box.axes() - 1) + tracks.largestShift(box.withoutLastAxis())) / 64 + 2;
    }
    double tokens = (double) LongStream.of(box.high()).sum();
    double values = plan.problem().guess().greatestValue();
    for (Track track : tracks.all()) {
      if (plan.method() == LineMethod.RAYS
          && track.remembers()
          && LongStream.of(track.direction()).sum() == 1) {
        // A line along one heap fills up from below, which lets a tile skip the low values.
        long along = box.high()[LongArrayList.wrap(track.direction()).indexOf(1L)];
        values = Math.min(values, 3 * (tokens - along) + 2.0 * LongStream.of(sides).sum());
      }
    }
    return values / 64 + 2;
  }

  private static double cellNanos(LinePlan plan, Tracks tracks, double words) {
    int count = tracks.all().size();
    double remoteness = plan.problem().remoteness() ? 5 + 4 * count : 0;
    boolean sparse =
        tracks.all().stream().allMatch(track -> track.remembers() && track.source() < 0);
    return switch (plan.method()) {
      case SIEVE ->
          50 + count * (15 + (sparse ? words / 32 : words)) + 40 * rowLosses(plan.problem());
      case BOXES -> 25 + count * (8 + 1.5 * words) + remoteness;
      case RAYS -> 25 + count * (10 + words / 256) + remoteness;
    };
  }

  private static double rowLosses(Problem problem) {
    Box box = problem.space().box();
    return problem.guess().losingShare() * box.side(box.axes() - 1);
  }
}
