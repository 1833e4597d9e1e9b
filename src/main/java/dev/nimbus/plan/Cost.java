package dev.nimbus.plan;

import dev.nimbus.exchange.Track;
import dev.nimbus.exchange.Tracks;
import dev.nimbus.game.Move;
import dev.nimbus.space.Box;
import dev.nimbus.space.Partition;
import dev.nimbus.space.Tiling;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * A model of what a plan takes. Its constants are nanoseconds, fitted roughly to a 2.8 GHz server
 * core: good enough to choose between plans, and no more.
 *
 * @param cells the positions of the largest block, or its rows in a sieve
 * @param blockBytes the memory of one task
 * @param letterBytes what a block writes for later ones
 * @param boundaryShare the part of the time that goes on lines entering and leaving blocks
 */
public record Cost(
    double cells,
    double blockSeconds,
    double blockBytes,
    double letterBytes,
    double cpuSeconds,
    double boundaryShare) {
  private static final double NANO = 1e-9;
  private static final double TASK_SECONDS = 0.008;
  private static final double WAVE_SECONDS = 0.02;
  private static final double COPY_NANOS = 25;

  /** Page buffers, and the rest that a task has whatever its size. */
  private static final double TASK_BYTES = 8 << 20;

  /** The guess for a game that declares nothing. */
  private static final double UNKNOWN_OPTIONS = 16;

  public static Cost of(Plan plan) {
    return switch (plan.method()) {
      case PLAIN -> plain(plan);
      case SEQUENCE -> sums(plan);
      default -> lines(plan);
    };
  }

  /** The time on so many cores, which wait for each other at the end of every wave. */
  public double wallSeconds(Partition partition, int cores) {
    double waiting = partition.waves() * blockSeconds * (cores - 1) / (2.0 * cores);
    double critical = partition.waves() * cpuSeconds / partition.blocks();
    return Math.max(cpuSeconds / cores + waiting, critical) + partition.waves() * WAVE_SECONDS;
  }

  /** Without the one-heap sequence, whose cost cannot be told from the rules. */
  private static Cost sums(Plan plan) {
    double cells = plan.tiling().largestBlock();
    double each = NANO * (plan.problem().pOnly() ? COPY_NANOS / 4 : COPY_NANOS);
    double cpu = plan.problem().space().size() * each + plan.tiling().blocks() * TASK_SECONDS;
    return new Cost(cells, cells * each + TASK_SECONDS, 2 * TASK_BYTES, 0, cpu, 0);
  }

  private static Cost plain(Plan plan) {
    Problem problem = plan.problem();
    Box box = problem.space().box();
    double cells = plan.tiling().largestBlock();
    List<Move> moves = problem.game().moves();
    double options = moves.isEmpty() ? UNKNOWN_OPTIONS : options(moves, box, 0.5);
    double each = NANO * (200 + options * (30 + 8 * box.axes()));
    double needed = Math.min((double) problem.space().size(), cells * options);
    double cpu = problem.space().size() * each + plan.tiling().blocks() * TASK_SECONDS;
    return new Cost(
        cells,
        cells * each + TASK_SECONDS,
        TASK_BYTES + 48 * cells + 4 * needed,
        2 * cells,
        cpu,
        0);
  }

  /** The options of the position whose heaps are this fraction of their bounds. */
  private static double options(List<Move> moves, Box box, double fraction) {
    double options = 0;
    for (Move move : moves) {
      double product = 1;
      double least = Double.MAX_VALUE;
      for (int heap = 0; heap < box.axes(); heap++) {
        if (move.amounts()[heap] > 0) {
          double times = fraction * box.high()[heap] / move.amounts()[heap];
          product *= times;
          least = Math.min(least, times);
        }
      }
      options +=
          switch (move.kind()) {
            case RAY -> least;
            case BOX -> product;
            case STEP -> 1;
          };
    }
    return options;
  }

  private static Cost lines(Plan plan) {
    Tiling tiling = plan.lineTiling();
    Tracks tracks = plan.tracks();
    long[] sides = tiling.tile(0).sides();
    double cells = tiling.largestBlock();
    double words = setWords(plan, tracks, sides);
    double stateBytes = 0;
    double letterBytes = 0;
    for (Track track : tracks.all()) {
      double inner = 1;
      double uncut = 1;
      for (int axis = 0; axis < sides.length; axis++) {
        double onward = Math.max(0, sides[axis] - track.direction()[axis]);
        inner *= onward;
        uncut *= sides[axis] < tiling.box().side(axis) ? onward : sides[axis];
      }
      boolean holdsSet = track.remembers() || plan.method() == Method.SIEVE;
      double extra = plan.problem().remoteness() ? 16 : 0;
      stateBytes += (cells - inner) * (extra + (holdsSet ? 8 * words + 48 : 8));
      stateBytes += 4 * cells / sides[sides.length - 1];
      letterBytes += (cells - uncut) * (extra + (holdsSet ? 3 * words + 16 : 8));
    }
    double each = cellNanos(plan, tracks, words);
    double boundary = NANO * (0.3 * stateBytes + 2 * letterBytes);
    double block = NANO * cells * each + boundary + TASK_SECONDS;
    double filled = tiling.box().volume().doubleValue() / cells;
    double cpu = block * (filled + tiling.blocks()) / 2;
    if (plan.isMirrored()) {
      // Half the blocks only copy, and write.
      double copy = NANO * cells * COPY_NANOS + TASK_SECONDS;
      return new Cost(
          cells,
          block,
          TASK_BYTES + stateBytes + 3 * letterBytes + 4 * cells,
          letterBytes / 2 + 2 * cells,
          cpu * (block + copy) / (2 * block),
          boundary / (block + copy));
    }
    return new Cost(
        cells,
        block,
        TASK_BYTES + stateBytes + 3 * letterBytes,
        letterBytes,
        cpu,
        boundary / block);
  }

  /** The words in a line's set. */
  private static double setWords(Plan plan, Tracks tracks, long[] sides) {
    Box box = plan.problem().space().box();
    if (plan.method() == Method.SIEVE) {
      return (box.side(box.axes() - 1) + tracks.largestShift(box.withoutLastAxis())) / 64 + 2;
    }
    double tokens = (double) LongStream.of(box.high()).sum();
    double values = greatestValue(plan.problem());
    for (Track track : tracks.all()) {
      if (plan.method() == Method.RAYS
          && track.remembers()
          && LongStream.of(track.direction()).sum() == 1) {
        // A line along one heap fills up from below, which lets a tile skip the low values.
        long along = box.high()[LongArrayList.wrap(track.direction()).indexOf(1L)];
        values = Math.min(values, 3 * (tokens - along) + 2.0 * LongStream.of(sides).sum());
      }
    }
    return values / 64 + 2;
  }

  private static double cellNanos(Plan plan, Tracks tracks, double words) {
    int count = tracks.all().size();
    double remoteness = plan.problem().remoteness() ? 5 + 4 * count : 0;
    boolean sparse =
        tracks.all().stream().allMatch(track -> track.remembers() && track.source() < 0);
    return switch (plan.method()) {
      case SIEVE ->
          50 + count * (15 + (sparse ? words / 32 : words)) + 40 * rowLosses(plan.problem());
      case BOXES -> 25 + count * (8 + 1.5 * words) + remoteness;
      default -> 25 + count * (10 + words / 256) + remoteness;
    };
  }

  private static double rowLosses(Problem problem) {
    Box box = problem.space().box();
    return losingShare(problem) * box.side(box.axes() - 1);
  }

  /** A value is at most the number of options, and at most the number of tokens. */
  static double greatestValue(Problem problem) {
    Box box = problem.space().box();
    List<Move> moves = problem.game().moves();
    double options = moves.isEmpty() ? UNKNOWN_OPTIONS : options(moves, box, 1);
    return Math.min((double) LongStream.of(box.high()).sum(), options);
  }

  /** A guess at the share of P-positions: they are the rarer, the higher values can go. */
  static double losingShare(Problem problem) {
    if (Method.SEQUENCE.suits(problem)) {
      return 1 / UNKNOWN_OPTIONS;
    }
    return problem.game().moves().isEmpty() ? 0.4 : 1 / (2 + greatestValue(problem) / 2);
  }
}
