package dev.nimbus.family.heaps.lines;

import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.Cost;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.game.Move;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A plan that follows the lines of some moves. */
public record LinePlan(Problem problem, List<Move> moves, Kind kind, long[] shape, Tiling tiling) {
  /** What a line carries: P-positions, values, or a union of values. */
  public enum Kind {
    SIEVE,
    RAYS,
    BOXES
  }

  /** The tiling that lines run through: of positions or, in a sieve, of rows. */
  public Tiling lineTiling() {
    return kind == Kind.SIEVE ? tiling.withoutLastAxis() : tiling;
  }

  public Tracks tracks() {
    return Tracks.of(moves, tiling.box(), lineTiling().box().axes());
  }

  /**
   * Whether half the tiles are copies, with the first two heaps swapped. A move must not cross a
   * whole tile, and a tile's results must be few enough to keep.
   */
  public boolean isMirrored() {
    Box box = tiling.box();
    return (kind == Kind.RAYS || (kind == Kind.SIEVE && hasOneLossARow()))
        && lineTiling().box().axes() > 1
        && box.side(0) == box.side(1)
        && shape[0] == shape[1]
        && LongStream.of(box.high()).sum() < Integer.MAX_VALUE
        && moves.stream()
            .allMatch(
                move ->
                    move.kind() != Move.Kind.BOX
                        && Math.max(move.amounts()[0], move.direction()[0]) <= shape[0])
        && tracks().areMirrored();
  }

  /** In a sieve, whether any number of tokens may be taken from the last heap alone. */
  public boolean hasOneLossARow() {
    int last = shape.length - 1;
    return tracks().withinRow().stream()
        .anyMatch(move -> move.kind() != Move.Kind.STEP && move.amounts()[last] == 1);
  }

  /** It grows with the sets that cross a block's faces. */
  public Cost cost() {
    Tiling tiles = lineTiling();
    Tracks tracks = tracks();
    long[] sides = tiles.tile(0).sides();
    double cells = tiles.largestBlock();
    double words = setWords(tracks, sides);
    double stateBytes = 0;
    double messageBytes = 0;
    for (Track track : tracks.all()) {
      double inner = 1;
      double uncut = 1;
      for (int axis = 0; axis < sides.length; axis++) {
        double onward = Math.max(0, sides[axis] - track.direction()[axis]);
        inner *= onward;
        uncut *= sides[axis] < tiles.box().side(axis) ? onward : sides[axis];
      }
      boolean holdsSet = track.remembers() || kind == Kind.SIEVE;
      double extra = problem.remoteness() ? 16 : 0;
      stateBytes += (cells - inner) * (extra + (holdsSet ? 8 * words + 48 : 8));
      stateBytes += 4 * cells / sides[sides.length - 1];
      messageBytes += (cells - uncut) * (extra + (holdsSet ? 3 * words + 16 : 8));
    }
    double each = cellNanos(tracks, words);
    double boundary = Cost.NANO * (0.3 * stateBytes + 2 * messageBytes);
    double block = Cost.NANO * cells * each + boundary + Cost.TASK_SECONDS;
    double filled = tiles.box().volume().doubleValue() / cells;
    double cpu = block * (filled + tiles.blocks()) / 2;
    double bytes = Cost.TASK_BYTES + stateBytes + 3 * messageBytes;
    if (!isMirrored()) {
      return new Cost(cells, block, bytes, messageBytes, cpu, boundary / block);
    }
    // A task also writes its block's image, from the results that it kept.
    double pair = block + Cost.NANO * cells * Cost.COPY_NANOS;
    double kept =
        4 * cells * (kind == Kind.SIEVE ? 1.5 * sides.length : problem.remoteness() ? 2 : 1);
    return new Cost(
        cells, pair, bytes + kept, messageBytes / 2, cpu * pair / (2 * block), boundary / pair);
  }

  /** The words in a line's set. */
  private double setWords(Tracks tracks, long[] sides) {
    Box box = problem.space().box();
    if (kind == Kind.SIEVE) {
      return (box.side(box.axes() - 1) + tracks.largestShift(box.withoutLastAxis())) / 64 + 2;
    }
    double tokens = (double) LongStream.of(box.high()).sum();
    double values = problem.guess().greatestValue();
    for (Track track : tracks.all()) {
      if (kind == Kind.RAYS
          && !tracks.gathers()
          && track.remembers()
          && LongStream.of(track.direction()).sum() == 1) {
        // A line along one heap fills up from below, which lets a tile skip the low values.
        long along = box.high()[LongArrayList.wrap(track.direction()).indexOf(1L)];
        values = Math.min(values, 3 * (tokens - along) + 2.0 * LongStream.of(sides).sum());
      }
    }
    return values / 64 + 2;
  }

  private double cellNanos(Tracks tracks, double words) {
    int count = tracks.all().size();
    double remoteness = problem.remoteness() ? 5 + 4 * count : 0;
    boolean sparse =
        tracks.all().stream().allMatch(track -> track.remembers() && track.source() < 0);
    return switch (kind) {
      case SIEVE -> 50 + count * (15 + (sparse ? words / 32 : words)) + 40 * rowLosses();
      case BOXES -> 25 + count * (8 + 1.5 * words) + remoteness;
      case RAYS -> 25 + count * (10 + words / 256) + remoteness;
    };
  }

  private double rowLosses() {
    Box box = problem.space().box();
    return problem.guess().losingShare() * box.side(box.axes() - 1);
  }
}
