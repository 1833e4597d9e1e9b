package dev.nimbus.mex;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * One set of values for each line through a tile, and the mex of a union of them.
 *
 * <p>Each set has a summary, one bit for each of its words that is known to be full, and a mex
 * looks only at words that are full in none of the sets. In Wythoff's game that is about two words
 * a position, where a scan from a low-water mark reads dozens.
 *
 * <p>Only a window of values is held. What lies below it passes through the tile untouched.
 */
public final class LineSets {
  /** No lines at all: what a tile has until its lines have arrived. */
  public static final LineSets NONE = new LineSets(new Arrivals(0), 0, 0);

  private final Arrivals arrivals;
  private final int floor;
  private final int width;
  private final int bitsAt;
  private final int stride;

  /** For each line: its count of leading full summary words, its summary, its bits. */
  private final long[] words;

  /** Holds the values from {@code least} to {@code greatest}. */
  public LineSets(Arrivals arrivals, long least, long greatest) {
    this.arrivals = arrivals;
    floor = (int) (least >>> 6);
    // One spare word, in the bits and in the summary, lets a shifted read run past the end.
    width = Math.max((int) (greatest >>> 6) - floor, 0) + 2;
    bitsAt = 1 + (width >>> 6) + 2;
    stride = bitsAt + width;
    words = new long[Math.multiplyExact(arrivals.lines(), stride)];
    for (int line = 0; line < arrivals.lines(); line++) {
      unpack(line);
    }
  }

  private void unpack(int line) {
    int base = line * stride;
    arrivals.copy(line, floor, floor + width, words, base + bitsAt);
    int end = Math.min(arrivals.end(line) - floor, width);
    for (int word = 0; word < end; word++) {
      words[base + 1 + (word >>> 6)] |= (words[base + bitsAt + word] == -1 ? 1L : 0L) << word;
    }
    raiseMark(base);
  }

  private void raiseMark(int base) {
    while (words[base + 1 + (int) words[base]] == -1) {
      words[base]++;
    }
  }

  public void add(int line, long value) {
    int base = line * stride;
    int word = (int) (value >>> 6) - floor;
    if ((words[base + bitsAt + word] |= 1L << value) == -1) {
      words[base + 1 + (word >>> 6)] |= 1L << word;
      raiseMark(base);
    }
  }

  public void addToEach(int[] lines, int count, long value) {
    // As in mex, three lines need no loop.
    if (count > 0) {
      add(lines[0], value);
    }
    if (count > 1) {
      add(lines[1], value);
    }
    if (count > 2) {
      add(lines[2], value);
    }
    for (int i = 3; i < count; i++) {
      add(lines[i], value);
    }
  }

  public void addAll(int line, int source) {
    int to = line * stride;
    int from = source * stride;
    for (int word = bitsAt; word < stride - 1; word++) {
      words[to + word] |= words[from + word];
    }
  }

  public void clear(int line) {
    Arrays.fill(words, line * stride, (line + 1) * stride, 0);
  }

  /** The least value of a line within the window, or {@code otherwise} if it has none. */
  public long least(int line, long otherwise) {
    int bits = line * stride + bitsAt;
    for (int word = 0; word < width; word++) {
      if (words[bits + word] != 0) {
        return value(word, words[bits + word]);
      }
    }
    return otherwise;
  }

  /** The least value that is in none of the first {@code count} lines, which is at least one. */
  public long mex(int[] lines, int count) {
    // Three lines stay in registers, as loops this short would cost more than their work.
    int a = lines[0] * stride;
    int b = lines[Math.min(1, count - 1)] * stride;
    int c = lines[Math.min(2, count - 1)] * stride;
    int mark = Math.max((int) words[a], Math.max((int) words[b], (int) words[c]));
    for (int group = mark; ; group++) {
      int summary = 1 + group;
      long full = words[a + summary] | words[b + summary] | words[c + summary];
      for (long open = ~(full | rest(lines, count, summary)); open != 0; open &= open - 1) {
        int word = (group << 6) + Long.numberOfTrailingZeros(open);
        int at = bitsAt + word;
        long absent = ~(words[a + at] | words[b + at] | words[c + at] | rest(lines, count, at));
        if (absent != 0) {
          return value(word, absent);
        }
      }
    }
  }

  private long rest(int[] lines, int count, int offset) {
    long union = 0;
    for (int i = 3; i < count; i++) {
      union |= words[lines[i] * stride + offset];
    }
    return union;
  }

  /**
   * The least v in {@code [from, limit)} for which no line i holds {@code v + shifts[i]}, or else
   * {@code limit}.
   */
  public long firstAbsent(int[] lines, int[] shifts, int count, long from, long limit) {
    int first = (int) (from >>> 6) - floor;
    long last = ((limit - 1) >> 6) - floor;
    for (int group = first >>> 6; group <= last >> 6; group++) {
      long open = ~fullInAny(lines, shifts, count, group);
      if (group == first >>> 6) {
        open &= -1L << first;
      }
      for (; open != 0; open &= open - 1) {
        int word = (group << 6) + Long.numberOfTrailingZeros(open);
        if (word > last) {
          return limit;
        }
        long absent = word == first ? -1L << from : -1L;
        for (int i = 0; i < count && absent != 0; i++) {
          absent &= ~window(lines[i] * stride + bitsAt + word, shifts[i]);
        }
        if (absent != 0) {
          return Math.min(value(word, absent), limit);
        }
      }
    }
    return limit;
  }

  private long fullInAny(int[] lines, int[] shifts, int count, int group) {
    long full = 0;
    for (int i = 0; i < count; i++) {
      int summary = lines[i] * stride + 1 + group;
      // A shifted word straddles two words of the line, and both must be full.
      full |= window(summary, shifts[i] >>> 6) & window(summary, (shifts[i] + 63) >>> 6);
    }
    return full;
  }

  /** The 64 bits that start {@code shift} bits into the word at {@code index}. */
  private long window(int index, int shift) {
    int at = index + (shift >>> 6);
    return words[at] >>> shift | words[at + 1] << 1 << ~shift;
  }

  private long value(int word, long bits) {
    return ((long) (floor + word) << 6) + Long.numberOfTrailingZeros(bits);
  }

  /** Writes a line, with what lay below the window, for {@link Arrivals#read}. */
  public void write(int line, LongArrayList out) {
    int origin = line * stride + bitsAt - floor;
    int end = floor + width;
    while (end > floor && words[origin + end - 1] == 0) {
      end--;
    }
    int full = Math.min(arrivals.full(line), floor);
    while (full >= floor && full < end && words[origin + full] == -1) {
      full++;
    }
    int start = Math.max(full, floor);
    while (start < end && words[origin + start] == 0) {
      start++;
    }
    if (arrivals.start(line) < Math.min(arrivals.end(line), floor)) {
      start = arrivals.start(line);
      end = end == floor ? Math.min(arrivals.end(line), floor) : end;
    } else if (start == end) {
      start = full;
      end = full;
    }
    Arrivals.writeHeader(full, start, end, out);
    int inWindow = Math.min(Math.max(start, floor), end);
    if (start < inWindow) {
      int offset = out.size();
      out.size(offset + inWindow - start);
      arrivals.copy(line, start, inWindow, out.elements(), offset);
    }
    if (inWindow < end) {
      out.addElements(out.size(), words, origin + inWindow, end - inWindow);
    }
  }
}
