package dev.nimbus.family.heaps.solve;

import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Tracks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The sets of a game of two or three rays, of which one runs along the rows. They are as in {@link
 * LineSets}, but kept by the word: a plane holds the same 64 values of every line.
 *
 * <p>That lets a row be solved a plane at a time, from the lowest up. A search for one place's mex
 * ends after an unforeseeable number of words, and those branches cost more than the words do. Here
 * the places that could have their value in a plane are found 64 at a time, and tried with no
 * branch.
 */
final class WordPlanes implements LineValues {
  /** A plane is set up once a piece, and the words of a longer piece would leave the cache. */
  private static final int PIECE = 2048;

  private final IncomingSets incoming;
  private final int alongTrack;
  private final int[] crossing;
  private final int floor;
  private final int planes;
  private final int stride;
  private final long[] words;

  /** A bit for each of the words, which is set once that is full. */
  private final long[] full;

  /** For each line, a plane below which it is full. */
  private final int[] marks;

  private final long[] oneLine;

  /** The places of the row that have no value yet. */
  private long[] waiting = {};

  WordPlanes(TileLines lines, IncomingSets incoming) {
    this.incoming = incoming;
    int[] steps = lines.steps();
    alongTrack = IntArrayList.wrap(steps).indexOf(0);
    crossing = IntStream.range(0, steps.length).filter(track -> track != alongTrack).toArray();
    floor = (int) (incoming.sharedBelow(lines.starts(steps.length)) >>> 6);
    // A spare plane stops the marks.
    planes = Math.max((int) (lines.greatestValue(incoming.above()) >>> 6) - floor, 0) + 2;
    // An odd number of cache lines, or a line's words would compete for one place in the cache.
    stride = ((incoming.lines() + 7) & ~7) | 8;
    words = new long[Math.multiplyExact(planes, stride)];
    full = new long[(words.length >>> 6) + 2];
    marks = new int[incoming.lines()];
    oneLine = new long[planes];
    for (int line = 0; line < incoming.lines(); line++) {
      unpack(line);
    }
  }

  static boolean suits(Tracks tracks, TileLines lines) {
    int rays = tracks.remembering();
    return rays == tracks.all().size()
        && (rays == 2 || rays == 3)
        && lines.hasEvenSteps()
        && IntStream.of(lines.steps()).sum() == rays - 1;
  }

  private void unpack(int line) {
    int end = Math.max(0, Math.min(incoming.end(line) - floor, planes - 1));
    Arrays.fill(oneLine, 0, end, 0);
    incoming.copy(line, floor, floor + end, oneLine, 0);
    for (int plane = 0, at = line; plane < end; plane++, at += stride) {
      long word = oneLine[plane];
      words[at] = word;
      full[at >>> 6] |= (word & ~(word + 1)) >>> 63 << at;
    }
    while (marks[line] < end && oneLine[marks[line]] == -1) {
      marks[line]++;
    }
  }

  @Override
  public int pieceLength() {
    return PIECE;
  }

  @Override
  public void solve(int row, int[] lines, long[] values, int from, int to) {
    sweep(
        lines[alongTrack],
        lines[crossing[0]],
        lines[crossing[crossing.length - 1]],
        values,
        from,
        to);
  }

  @Override
  public void pass(int[] lines, long value) {
    int plane = (int) (value >>> 6) - floor;
    for (int line : lines) {
      set(plane, line, words[plane * stride + line] | 1L << value);
    }
  }

  private void set(int plane, int line, long word) {
    words[plane * stride + line] = word;
    if (word == -1) {
      noteFull(plane, line);
    }
  }

  private void noteFull(int plane, int line) {
    int at = plane * stride + line;
    full[at >>> 6] |= 1L << at;
    for (; marks[line] * stride + line == at && (full[at >>> 6] >>> at & 1) != 0; at += stride) {
      marks[line]++;
    }
  }

  /**
   * Gives each place in {@code [from, to)} the mex of its lines, and adds it to them. Place {@code
   * from + i} is on the lines {@code along}, {@code b + i} and {@code c + i}, of which the last two
   * may be one.
   */
  private void sweep(int along, int b, int c, long[] values, int from, int to) {
    int groups = (to - from + 63) >>> 6;
    waiting = LongArrays.grow(waiting, groups, 0);
    Arrays.fill(waiting, 0, groups, -1);
    waiting[groups - 1] = -1L >>> (from - to);
    int plane = Math.max(marks[along], Math.max(leastMark(b, to - from), leastMark(c, to - from)));
    for (int first = 0; first < groups; plane++) {
      int start = plane * stride;
      long row = words[start + along];
      for (int group = first; group < groups && row != -1; group++) {
        int i = group << 6;
        long candidates = waiting[group] & ~(fullFrom(start + b + i) | fullFrom(start + c + i));
        if (candidates != 0) {
          row = offer(plane, row, candidates, b + i, c + i, values, from + i, group);
        }
      }
      set(plane, along, row);
      while (first < groups && waiting[first] == 0) {
        first++;
      }
      while (first < groups && waiting[groups - 1] == 0) {
        groups--;
      }
    }
  }

  private int leastMark(int first, int count) {
    int least = planes;
    for (int line = first; line < first + count; line++) {
      least = Math.min(least, marks[line]);
    }
    return least;
  }

  private long fullFrom(int at) {
    return full[at >>> 6] >>> at | full[(at >>> 6) + 1] << 1 << ~at;
  }

  /** A place that gets no value here is given a wrong one, which a later plane replaces. */
  private long offer(
      int plane, long along, long candidates, int b, int c, long[] values, int place, int group) {
    long[] all = words;
    int atB = plane * stride + b;
    int atC = plane * stride + c;
    long least = (long) (floor + plane) << 6;
    long row = along;
    long solved = 0;
    long filled = 0;
    for (long rest = candidates; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      long y = all[atB + i];
      long z = all[atC + i];
      long seen = row | y | z;
      long bit = ~seen & (seen + 1);
      row |= bit;
      y |= bit;
      z |= bit;
      all[atB + i] = y;
      all[atC + i] = z;
      values[place + i] = least + Long.numberOfTrailingZeros(bit);
      solved |= -bit >>> 63 << i;
      filled |= ((y & ~(y + 1)) | (z & ~(z + 1))) >>> 63 << i;
    }
    waiting[group] &= ~solved;
    for (; filled != 0; filled &= filled - 1) {
      int i = Long.numberOfTrailingZeros(filled);
      set(plane, b + i, all[atB + i]);
      set(plane, c + i, all[atC + i]);
    }
    return row;
  }

  @Override
  public void write(int line, LongArrayList out) {
    Arrays.fill(oneLine, 0, marks[line], -1);
    for (int plane = marks[line]; plane < planes; plane++) {
      oneLine[plane] = words[plane * stride + line];
    }
    incoming.forward(line, floor, floor + planes, oneLine, 0, out);
  }
}
