package dev.nimbus.family.heaps.lines;

/**
 * Finds values that are absent from all the lines of some tracks.
 *
 * <p>It reads only words that the summaries show to be full in none of the lines: about two a
 * position in Wythoff's game, where a scan from a low-water mark reads dozens. Three plain and
 * three shifted lines are kept in registers, as loops that short cost more than their work.
 */
public record Union(long[] words, int stride, int bitsAt, int floor, int[] plain, int[] shifted) {
  private static final int UNROLLED = 3;

  /** The least value that no plain line holds. {@code lines} has each track's current line. */
  public long mex(int[] lines) {
    int a = base(lines, plain, 0);
    int b = base(lines, plain, 1);
    int c = base(lines, plain, 2);
    for (int group = mark(a, b, c); ; group++) {
      for (long open = ~plain(lines, a, b, c, 1 + group); open != 0; open &= open - 1) {
        int word = (group << 6) + Long.numberOfTrailingZeros(open);
        long absent = ~plain(lines, a, b, c, bitsAt + word);
        if (absent != 0) {
          return value(word, absent);
        }
      }
    }
  }

  /** The next value after this one that no plain line holds. */
  public long after(int[] lines, long value) {
    return firstAbsent(lines, shifted, value + 1, Long.MAX_VALUE);
  }

  /**
   * The least v in {@code [from, limit)} that no plain line holds, and for which no shifted track
   * t's line holds {@code v + shifts[t]}; or else {@code limit}.
   */
  public long firstAbsent(int[] lines, int[] shifts, long from, long limit) {
    if (plain.length + shifted.length == 0) {
      return from;
    }
    int a = base(lines, plain, 0);
    int b = base(lines, plain, 1);
    int c = base(lines, plain, 2);
    int d = base(lines, shifted, 0);
    int e = base(lines, shifted, 1);
    int f = base(lines, shifted, 2);
    int shiftD = shift(shifts, 0);
    int shiftE = shift(shifts, 1);
    int shiftF = shift(shifts, 2);
    int first = (int) (from >>> 6) - floor;
    int last = (int) Math.min(((limit - 1) >> 6) - floor, Integer.MAX_VALUE);
    for (int group = Math.max(first >>> 6, mark(a, b, c)); group <= last >> 6; group++) {
      int at = 1 + group;
      long full =
          plain(lines, a, b, c, at)
              | full(d + at, shiftD)
              | full(e + at, shiftE)
              | full(f + at, shiftF);
      for (int i = UNROLLED; i < shifted.length; i++) {
        full |= full(base(lines, shifted, i) + at, shift(shifts, i));
      }
      for (long open = ~full & (group == first >>> 6 ? -1L << first : -1L);
          open != 0;
          open &= open - 1) {
        int word = (group << 6) + Long.numberOfTrailingZeros(open);
        if (word > last) {
          return limit;
        }
        at = bitsAt + word;
        long seen =
            plain(lines, a, b, c, at)
                | window(d + at, shiftD)
                | window(e + at, shiftE)
                | window(f + at, shiftF);
        if (seen != -1) {
          long absent =
              ~(seen | moreShifted(lines, shifts, at)) & (word == first ? -1L << from : -1L);
          if (absent != 0) {
            return Math.min(value(word, absent), limit);
          }
        }
      }
    }
    return limit;
  }

  /** Where the i-th of these tracks' lines starts; past the last, an empty set. */
  private int base(int[] lines, int[] tracks, int i) {
    return i < tracks.length ? LineSets.base(lines[tracks[i]], stride) : LineSets.EMPTY;
  }

  private int shift(int[] shifts, int i) {
    return i < shifted.length ? shifts[shifted[i]] : 0;
  }

  private int mark(int a, int b, int c) {
    return Math.max((int) words[a], Math.max((int) words[b], (int) words[c]));
  }

  private long plain(int[] lines, int a, int b, int c, int at) {
    long union = words[a + at] | words[b + at] | words[c + at];
    return plain.length <= UNROLLED ? union : union | morePlain(lines, at);
  }

  private long morePlain(int[] lines, int at) {
    long union = 0;
    for (int i = UNROLLED; i < plain.length; i++) {
      union |= words[base(lines, plain, i) + at];
    }
    return union;
  }

  private long moreShifted(int[] lines, int[] shifts, int at) {
    long union = 0;
    for (int i = UNROLLED; i < shifted.length; i++) {
      union |= window(base(lines, shifted, i) + at, shift(shifts, i));
    }
    return union;
  }

  /** A shifted word straddles two words of its line, so it is known full only if both are. */
  private long full(int summary, int shift) {
    long known = window(summary, shift >>> 6);
    return known & known >>> 1;
  }

  /** The 64 bits that start {@code shift} bits into the word at {@code index}. */
  private long window(int index, int shift) {
    int at = index + (shift >>> 6);
    return words[at] >>> shift | words[at + 1] << 1 << ~shift;
  }

  private long value(int word, long bits) {
    return ((long) (floor + word) << 6) + Long.numberOfTrailingZeros(bits);
  }
}
