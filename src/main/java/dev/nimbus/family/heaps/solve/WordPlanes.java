package dev.nimbus.family.heaps.solve;

import dev.nimbus.core.ReusedArray;
import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Tracks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The sets of a game in which one ray runs along the rows, and every other move leaves them. They
 * are as in {@link LineSets}, but kept by the word: a plane holds the same 64 values of every line.
 *
 * <p>That lets a row be solved a plane at a time, from the lowest up. A search for one place's mex
 * ends after an unforeseeable number of words, and those branches cost more than the words do. Here
 * the places that could have their value in a plane are found 64 at a time, and tried with no
 * branch.
 */
final class WordPlanes implements LineValues {
  /** Its groups of 64 places fit the bits of a word, with one to spare. */
  private static final int PIECE = 2048;

  private static final ReusedArray<long[]> WORDS = new ReusedArray<>(long[]::new);

  private final IncomingSets incoming;
  private final int alongTrack;

  /** The tracks of the other rays. */
  private final int[] crossing;

  private final long[] latest;
  private final int floor;
  private final int planes;
  private final int stride;
  private final long[] words;
  private final FullWords full;

  /** For each line, the planes that arrived full. Their words are left out. */
  private final int[] marks;

  private final long[] oneLine;

  /** The places of the piece that have no value yet. */
  private final long[] waiting = new long[PIECE / Long.SIZE];

  /** The place that took each value of the plane. The last entry is for those that took none. */
  private final int[] takers = new int[Long.SIZE + 1];

  /** For the piece's first place: the lines of the crossing rays, and those of the steps. */
  private final int[] rays;

  private final int[] steps;

  /** It keeps {@code latest}, the values of the lines of steps, up to date. */
  WordPlanes(Tracks tracks, TileLines lines, IncomingSets incoming, long[] latest) {
    this.incoming = incoming;
    this.latest = latest;
    alongTrack = IntArrayList.wrap(lines.steps()).indexOf(0);
    crossing =
        IntStream.range(0, tracks.remembering()).filter(track -> track != alongTrack).toArray();
    rays = new int[crossing.length];
    steps = new int[tracks.all().size() - tracks.remembering()];
    floor = (int) (incoming.sharedBelow(lines.starts(tracks.remembering())) >>> 6);
    long arrived =
        Math.max(incoming.above(), LongStream.of(latest).max().orElse(RayValues.NONE) + 1);
    planes = Math.max((int) (lines.greatestValue(arrived) >>> 6) - floor, 0) + 1;
    // An odd number of cache lines, or a line's words would compete for one place in the cache.
    stride = ((incoming.lines() + 7) & ~7) | 8;
    words = WORDS.atLeast(Math.multiplyExact(planes, stride));
    Arrays.fill(words, 0, planes * stride, 0);
    marks = new int[incoming.lines()];
    Arrays.setAll(marks, line -> Math.max(0, Math.min(incoming.full(line) - floor, planes)));
    full = new FullWords(planes, marks);
    oneLine = new long[planes];
    for (int line = 0; line < incoming.lines(); line++) {
      unpack(line);
    }
  }

  static boolean suits(Tracks tracks, TileLines lines) {
    int[] steps = lines.steps();
    int along = IntArrayList.wrap(steps).indexOf(0);
    return !tracks.gathers()
        && lines.hasEvenSteps()
        && tracks.remembering() > 1
        && IntStream.of(steps).sum() == steps.length - 1
        && along < tracks.remembering();
  }

  private void unpack(int line) {
    int first = Math.max(0, incoming.start(line) - floor);
    int count = Math.min(incoming.end(line) - floor, planes) - first;
    if (count > 0) {
      incoming.copy(line, floor + first, floor + first + count, oneLine, 0);
    }
    for (int i = 0, at = first * stride + line; i < count; i++, at += stride) {
      words[at] = oneLine[i];
      if (oneLine[i] == -1) {
        full.add(first + i, line);
      }
    }
  }

  @Override
  public int pieceLength() {
    return PIECE;
  }

  @Override
  public void solve(int row, int[] lines, long[] values, int from, int to) {
    for (int ray = 0; ray < rays.length; ray++) {
      rays[ray] = lines[crossing[ray]];
    }
    for (int step = 0; step < steps.length; step++) {
      steps[step] = lines[rays.length + 1 + step] - marks.length;
    }
    sweep(lines[alongTrack], values, from, to);
    for (int step : steps) {
      System.arraycopy(values, from, latest, step, to - from);
    }
  }

  @Override
  public void pass(int[] lines, long value) {
    for (int line : lines) {
      if (line < marks.length) {
        add((int) (value >>> 6) - floor, line, 1L << value);
      } else {
        latest[line - marks.length] = value;
      }
    }
  }

  private void add(int plane, int line, long bits) {
    words[plane * stride + line] |= bits;
    if (words[plane * stride + line] == -1) {
      full.add(plane, line);
    }
  }

  /** Gives each place in {@code [from, to)} the mex of its lines, and adds it to them. */
  private void sweep(int along, long[] values, int from, int to) {
    int count = (to - from + 63) >>> 6;
    Arrays.fill(waiting, 0, count, -1);
    waiting[count - 1] = -1L >>> (from - to);
    long groups = (1L << count) - 1;
    for (int plane = marks[along]; groups != 0; plane++) {
      long before = words[plane * stride + along];
      long open = before == -1 ? 0 : groups & ~full.groups(plane, rays);
      long taken = open == 0 ? 0 : offer(plane, before, open) ^ before;
      if (taken != 0) {
        add(plane, along, taken);
        settle(plane, taken, values, from);
        for (; open != 0; open &= open - 1) {
          long left = waiting[Long.numberOfTrailingZeros(open)];
          groups ^= (~(left | -left) >> 63) & open & -open;
        }
      }
    }
  }

  /** Lets the waiting places of some groups take values from the row's word, and returns it. */
  private long offer(int plane, long along, long groups) {
    long row = along;
    for (long rest = groups; rest != 0 && row != -1; rest &= rest - 1) {
      int group = Long.numberOfTrailingZeros(rest);
      row = offer(plane, row, group << 6, waiting[group] & ~full.lines(plane, rays, group << 6));
    }
    return row;
  }

  /** Two crossing rays need no loop. They may be the same one. */
  private long offer(int plane, long along, int first, long places) {
    long[] all = words;
    int[] taker = takers;
    int b = plane * stride + rays[0];
    int c = plane * stride + rays[rays.length - 1];
    boolean hasMore = rays.length > 2 || steps.length > 0;
    long row = along;
    for (long rest = places; rest != 0 && row != -1; rest &= rest - 1) {
      int place = first + Long.numberOfTrailingZeros(rest);
      long seen = row | (all[b + place] | all[c + place] | (hasMore ? more(plane, place) : 0));
      long bit = ~seen & (seen + 1);
      taker[Long.numberOfTrailingZeros(bit)] = place;
      row |= bit;
    }
    return row;
  }

  private long more(int plane, int place) {
    long seen = 0;
    for (int ray = 1; ray < rays.length - 1; ray++) {
      seen |= words[plane * stride + rays[ray] + place];
    }
    for (int step : steps) {
      long bit = latest[step + place] - ((long) (floor + plane) << 6);
      seen |= ((bit >>> 6) - 1) >>> 63 << bit;
    }
    return seen;
  }

  /** Gives the values that were taken to their places, and to the rays that cross them. */
  private void settle(int plane, long taken, long[] values, int from) {
    long least = (long) (floor + plane) << 6;
    int b = rays[0];
    int c = rays[rays.length - 1];
    for (long rest = taken; rest != 0; rest &= rest - 1) {
      int value = Long.numberOfTrailingZeros(rest);
      int place = takers[value];
      values[from + place] = least + value;
      waiting[place >>> 6] ^= 1L << place;
      add(plane, b + place, rest & -rest);
      add(plane, c + place, rest & -rest);
    }
    for (int ray = 1; ray < rays.length - 1; ray++) {
      for (long rest = taken; rest != 0; rest &= rest - 1) {
        add(plane, rays[ray] + takers[Long.numberOfTrailingZeros(rest)], rest & -rest);
      }
    }
  }

  @Override
  public void write(int line, LongArrayList out) {
    Arrays.fill(oneLine, 0, marks[line], -1);
    for (int plane = marks[line], at = plane * stride + line;
        plane < planes;
        plane++, at += stride) {
      oneLine[plane] = words[at];
    }
    incoming.forward(line, floor, floor + planes, oneLine, 0, out);
  }
}
