package dev.nimbus.family.heaps.lines;

import dev.nimbus.core.space.Box;
import dev.nimbus.game.Move;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * A game's declared moves as tracks.
 *
 * <p>A ray or a step is one track. A box on the heaps S is a ray along the last heap of S that
 * gathers the box on the other heaps, so boxes share their smaller parts.
 *
 * @param all tracks that remember come first, and a track comes before its source
 * @param options the tracks whose lines hold options
 * @param ceilings in a sieve, tracks whose least member is an option of every later place in a row
 * @param withinRow in a sieve, the moves that change only the last heap
 */
public record Tracks(List<Track> all, int[] options, int[] ceilings, List<Move> withinRow) {
  /** Tracks through single positions. */
  public static Tracks ofPositions(List<Move> moves, Box box) {
    return new Builder(box.axes()).build(moves, box);
  }

  /** Tracks through whole rows, for a sieve. */
  public static Tracks ofRows(List<Move> moves, Box box) {
    return new Builder(box.axes() - 1).build(moves, box);
  }

  /** How many tracks remember. */
  public int remembering() {
    return (int) all.stream().filter(Track::remembers).count();
  }

  /** The option tracks that have a lift, or those that have none. */
  public int[] options(boolean lifted) {
    return IntStream.of(options).filter(track -> (all.get(track).lift() > 0) == lifted).toArray();
  }

  public int[] sources() {
    return all.stream().mapToInt(Track::source).toArray();
  }

  /** The largest {@link Track#shift} anywhere, as a double since it may be absurd. */
  public double largestShift(Box rows) {
    return all.stream()
        .filter(track -> track.lift() > 0)
        .mapToDouble(
            track ->
                (double)
                        new Track(track.direction(), 1, true, Track.POSITION)
                            .shift(rows, rows.low())
                    * track.lift())
        .max()
        .orElse(0);
  }

  private static final class Builder {
    private final int axes;
    private final List<Track> all = new ArrayList<>();
    private final IntArrayList options = new IntArrayList();
    private final IntArrayList ceilings = new IntArrayList();
    private final List<Move> withinRow = new ArrayList<>();

    Builder(int axes) {
      this.axes = axes;
    }

    Tracks build(List<Move> moves, Box box) {
      List<Move> boxes = new ArrayList<>();
      List<Move> vectors = new ArrayList<>();
      for (Move move : moves) {
        if (move.fits(box.high())) {
          (heapsOf(move) == 0 ? withinRow : move.kind() == Move.Kind.BOX ? boxes : vectors)
              .add(move);
        }
      }
      addBoxes(boxes);
      vectors.sort(Comparator.comparing(Move::kind).thenComparingLong(this::lift));
      for (Move move : vectors) {
        options.add(all.size());
        long[] direction = Arrays.copyOf(move.amounts(), axes);
        all.add(new Track(direction, lift(move), move.kind() == Move.Kind.RAY, Track.POSITION));
      }
      return new Tracks(all, options.toIntArray(), ceilings.toIntArray(), withinRow);
    }

    private void addBoxes(List<Move> boxes) {
      TreeSet<Long> parts = new TreeSet<>((a, b) -> Long.compareUnsigned(b, a));
      for (Move move : boxes) {
        for (long heaps = heapsOf(move); heaps != 0; heaps ^= Long.highestOneBit(heaps)) {
          parts.add(heaps);
        }
      }
      Map<Long, Integer> index = new HashMap<>();
      parts.forEach(heaps -> index.put(heaps, index.size()));
      for (long heaps : parts) {
        long[] direction = new long[axes];
        direction[Long.SIZE - 1 - Long.numberOfLeadingZeros(heaps)] = 1;
        int source = index.getOrDefault(heaps ^ Long.highestOneBit(heaps), Track.POSITION);
        all.add(new Track(direction, 0, true, source));
      }
      for (Move move : boxes) {
        int track = Objects.requireNonNull(index.get(heapsOf(move)));
        (lift(move) == 0 ? options : ceilings).add(track);
      }
    }

    private long heapsOf(Move move) {
      long heaps = 0;
      for (int axis = 0; axis < axes; axis++) {
        heaps |= move.amounts()[axis] == 0 ? 0 : 1L << axis;
      }
      return heaps;
    }

    private long lift(Move move) {
      return axes < move.amounts().length ? move.amounts()[axes] : 0;
    }
  }
}
