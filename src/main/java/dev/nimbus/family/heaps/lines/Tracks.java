package dev.nimbus.family.heaps.lines;

import dev.nimbus.core.space.Box;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.Move;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A game's declared moves as tracks.
 *
 * <p>A ray or a step is one track. A box on the heaps S is a ray along the last heap of S that
 * gathers the box on the other heaps, so boxes share their smaller parts. An offset ray is a step
 * by its amounts, and a ray along its direction that gathers that step; no sieve has one.
 *
 * @param all tracks that remember come first, and a track comes before its source
 * @param options the tracks whose lines hold options
 * @param ceilings in a sieve, tracks whose least member is an option of every later place in a row
 * @param withinRow in a sieve, the moves that change only the last heap
 */
public record Tracks(List<Track> all, int[] options, int[] ceilings, List<Move> withinRow) {
  /** Tracks through the first so many axes: all of them or, in a sieve, all but the last. */
  public static Tracks of(List<Move> moves, Box box, int axes) {
    List<Move> withinRow = new ArrayList<>();
    List<Move> boxes = new ArrayList<>();
    List<Move> vectors = new ArrayList<>();
    for (Move move : moves) {
      if (move.fits(box.high())) {
        (heapsOf(move, axes) == 0 ? withinRow : move.kind() == Move.Kind.BOX ? boxes : vectors)
            .add(move);
      }
    }
    Map<Long, Integer> parts = numberedParts(boxes, axes);
    List<Track> all = new ArrayList<>();
    for (long heaps : parts.keySet()) {
      long[] direction = new long[axes];
      direction[Long.SIZE - 1 - Long.numberOfLeadingZeros(heaps)] = 1;
      int source = parts.getOrDefault(heaps ^ Long.highestOneBit(heaps), Track.POSITION);
      all.add(new Track(direction, 0, true, source));
    }
    IntArrayList options = new IntArrayList();
    IntArrayList ceilings = new IntArrayList();
    for (Move move : boxes) {
      int track = Objects.requireNonNull(parts.get(heapsOf(move, axes)));
      (lift(move, axes) == 0 ? options : ceilings).add(track);
    }
    addVectors(vectors, box, axes, all, options);
    return new Tracks(all, options.toIntArray(), ceilings.toIntArray(), withinRow);
  }

  private static void addVectors(
      List<Move> vectors, Box box, int axes, List<Track> all, IntArrayList options) {
    List<Move> offsets = vectors.stream().filter(Move::isOffset).toList();
    List<Move> reaching =
        offsets.stream()
            .filter(move -> new Move(Move.Kind.STEP, move.direction()).fits(box.high()))
            .toList();
    List<Move> plain =
        Stream.concat(
                vectors.stream()
                    .filter(move -> !move.isOffset())
                    .sorted(
                        Comparator.comparing(Move::kind)
                            .thenComparingLong(move -> lift(move, axes))),
                offsets.stream().map(move -> new Move(Move.Kind.STEP, move.amounts())))
            .toList();
    int firstSource = all.size() + reaching.size() + plain.size() - offsets.size();
    for (Move move : reaching) {
      options.add(all.size());
      all.add(new Track(move.direction(), 0, true, firstSource + offsets.indexOf(move)));
    }
    for (Move move : plain) {
      options.add(all.size());
      long[] direction = Arrays.copyOf(move.amounts(), axes);
      all.add(new Track(direction, lift(move, axes), move.kind() == Move.Kind.RAY, Track.POSITION));
    }
  }

  /** The sets of heaps of the boxes and of all that they gather, each before its own parts. */
  private static Map<Long, Integer> numberedParts(List<Move> boxes, int axes) {
    Set<Long> parts = new TreeSet<>((a, b) -> Long.compareUnsigned(b, a));
    for (Move move : boxes) {
      for (long heaps = heapsOf(move, axes); heaps != 0; heaps ^= Long.highestOneBit(heaps)) {
        parts.add(heaps);
      }
    }
    Map<Long, Integer> numbers = new LinkedHashMap<>();
    parts.forEach(heaps -> numbers.put(heaps, numbers.size()));
    return numbers;
  }

  private static long heapsOf(Move move, int axes) {
    long heaps = 0;
    for (int axis = 0; axis < axes; axis++) {
      heaps |= move.amounts()[axis] == 0 ? 0 : 1L << axis;
    }
    return heaps;
  }

  private static long lift(Move move, int axes) {
    return axes < move.amounts().length ? move.amounts()[axes] : 0;
  }

  /**
   * Whether some line gathers from another, which may have values that are lower than its tile's.
   */
  public boolean gathers() {
    return all.stream().anyMatch(track -> track.source() != Track.POSITION);
  }

  /** Whether the first two heaps may change places, which turns each track into another. */
  public boolean areMirrored() {
    return IntStream.range(0, all.size())
        .allMatch(track -> mirrorImage(mirrorImage(track)) == track);
  }

  /** The track that this one is, if the first two heaps change places, or -1. */
  int mirrorImage(int track) {
    return IntStream.range(0, all.size())
        .filter(other -> track >= 0 && mirrors(all.get(track), all.get(other)))
        .findFirst()
        .orElse(-1);
  }

  private boolean mirrors(Track track, Track other) {
    return Arrays.equals(Moves.swapped(track.direction(), 1), other.direction())
        && track.lift() == other.lift()
        && track.remembers() == other.remembers()
        && (track.source() == Track.POSITION
            ? other.source() == Track.POSITION
            : other.source() != Track.POSITION
                && mirrors(all.get(track.source()), all.get(other.source())));
  }

  /** For each axis, the track that takes any number from it alone; or none, if one has none. */
  public int[] singleHeapRays(int axes) {
    int[] rays =
        IntStream.range(0, axes)
            .flatMap(
                axis ->
                    IntStream.of(options)
                        .filter(
                            index -> {
                              Track track = all.get(index);
                              return track.remembers()
                                  && track.source() == Track.POSITION
                                  && track.lift() == 0
                                  && track.direction()[axis] == 1
                                  && LongStream.of(track.direction()).sum() == 1;
                            })
                        .limit(1))
            .toArray();
    return rays.length == axes ? rays : new int[0];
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
        .mapToDouble(track -> (double) track.stepsAhead(rows, rows.low()) * track.lift())
        .max()
        .orElse(0);
  }
}
