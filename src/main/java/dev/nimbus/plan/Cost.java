package dev.nimbus.plan;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.exchange.Track;
import dev.nimbus.exchange.Tracks;
import dev.nimbus.game.Placement;
import dev.nimbus.space.BarSpace;
import dev.nimbus.space.BoardSpace;
import dev.nimbus.space.BoardTiling;
import dev.nimbus.space.Box;
import dev.nimbus.space.Partition;
import dev.nimbus.space.Tiling;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
  private static final double CACHED_BYTES = 1 << 23;

  /** Page buffers, and the rest that a task has whatever its size. */
  private static final double TASK_BYTES = 8 << 20;

  /** To write a small file, or to read it. */
  private static final double LETTER_SECONDS = 1e-4;

  public static Cost of(Plan plan) {
    return switch (plan.method()) {
      case PLAIN -> plain(plan);
      case SEQUENCE -> sums(plan);
      case MASKS -> masks(plan);
      case PURSUIT -> pursuit(plan);
      case UNMOVES -> unmoves(plan);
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
    double options = Guesses.options(problem, 0.5);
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

  private static Cost masks(Plan plan) {
    Problem problem = plan.problem();
    BoardSpace board = (BoardSpace) problem.space();
    BoardTiling tiling = board.tiling(plan.shape());
    List<Placement> placements = problem.placements();
    int measures = problem.remoteness() ? 2 : 1;
    double cells = tiling.largestBlock();
    double letter = Math.scalb((double) measures * board.places(), tiling.lowBits());
    double read =
        (double)
            placements.stream()
                .mapToLong(move -> move.takes() >>> tiling.lowBits())
                .distinct()
                .count();
    double moving = read * letter / cells / 3;
    double each = moving + measures * (COPY_NANOS + 0.4 * placements.size() / board.places());
    double cpu =
        NANO * each * board.size() + tiling.blocks() * (TASK_SECONDS + read * LETTER_SECONDS);
    // A check holds a long for each position.
    double bytes = TASK_BYTES + (read + 3) * letter + 8 * measures * cells;
    return new Cost(cells, NANO * each * cells + TASK_SECONDS, bytes, letter, cpu, moving / each);
  }

  private static Cost pursuit(Plan plan) {
    Problem problem = plan.problem();
    Pursuit game = (Pursuit) problem.game();
    int squares = game.rows() * game.columns();
    int bites = Math.min(game.bites(), squares);
    double inner = (double) IntStream.range(0, squares).filter(at -> !game.isExit(at)).count();
    double layer = inner * plan.shape()[1];
    double cells = plan.tiling().largestBlock();
    double blocks = (double) plan.tiling().blocks();
    double searching = bites * layer * (layer > CACHED_BYTES ? 4 : 3);
    double block =
        NANO
                * (searching
                    + COPY_NANOS * Guesses.keptShare(problem) * problem.space().size() / blocks)
            + TASK_SECONDS;
    // A check holds every score of each block that a bite leads to.
    double bytes = 2 * TASK_BYTES + (bites + 1) * layer * (Math.log(blocks) / Math.log(2) + 8);
    return new Cost(cells, block, bytes, bites * layer / 2, block * blocks, 0.1);
  }

  private static Cost unmoves(Plan plan) {
    Problem problem = plan.problem();
    Tiling tiling = plan.tiling();
    Box box = tiling.box();
    // The blocks to which a P-position goes. A bar's row can only grow to the one above it.
    double recipients = 0;
    double letters = 0;
    for (int axis = 0; axis < box.axes(); axis++) {
      double further = (double) box.side(axis) / plan.shape()[axis] - 1;
      recipients += further / (problem.space() instanceof BarSpace ? box.axes() / 2.0 : 2);
      letters += further;
    }
    double cells = tiling.largestBlock();
    double blocks = (double) tiling.blocks();
    double positions = (double) problem.space().unsorted().size();
    double losses = Guesses.losingShare(problem);
    double moving = losses * recipients * 12 * box.axes();
    double each = moving + 3.5 + losses * 30 * box.axes();
    double overhead = TASK_SECONDS + (2 * letters + blocks / 4) * LETTER_SECONDS;
    double referred = 2 * losses * recipients;
    // The largest block of a bar is far from the usual one.
    double usual = Math.min(cells, 1.5 * positions / blocks);
    return new Cost(
        cells,
        NANO * each * usual + overhead,
        TASK_BYTES + cells * (0.125 + 3 * referred),
        referred * positions / blocks,
        NANO * each * positions + blocks * overhead,
        moving / each);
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
    double values = Guesses.greatestValue(plan.problem());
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
    return Guesses.losingShare(problem) * box.side(box.axes() - 1);
  }
}
