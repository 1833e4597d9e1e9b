package dev.nimbus.mex;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * The sets that lines bring into a tile, still in the form in which they travel: some words of
 * ones, a gap of zeros, and the words from {@code start} to {@code end} as they are.
 */
public final class Arrivals {
  private static final LongBuffer NOTHING = LongBuffer.allocate(0);

  private final int[] full;
  private final int[] start;
  private final int[] end;
  private final LongBuffer[] letter;
  private final int[] at;
  private int top;

  /** Lines that are never read start in this tile, and are empty. */
  public Arrivals(int lines) {
    full = new int[lines];
    start = new int[lines];
    end = new int[lines];
    at = new int[lines];
    letter = new LongBuffer[lines];
    Arrays.fill(letter, NOTHING);
  }

  static void writeHeader(int full, int start, int end, LongArrayList out) {
    out.add(full);
    out.add((long) start << 32 | end);
  }

  public void read(int line, LongBuffer in) {
    full[line] = (int) in.get();
    long range = in.get();
    start[line] = (int) (range >>> 32);
    end[line] = (int) range;
    letter[line] = in;
    at[line] = in.position();
    in.position(at[line] + end[line] - start[line]);
    top = Math.max(top, end[line]);
  }

  /** Every value below this is in each of the lines {@code [from, to)}. */
  public long sharedBelow(int from, int to) {
    return (long) Arrays.stream(full, from, to).min().orElse(0) << 6;
  }

  /** No line holds this value or a larger one. */
  public long above() {
    return (long) top << 6;
  }

  int lines() {
    return full.length;
  }

  int full(int line) {
    return full[line];
  }

  int start(int line) {
    return start[line];
  }

  int end(int line) {
    return end[line];
  }

  /** Copies a line's words {@code [from, to)} over zeros, the first of them to {@code offset}. */
  void copy(int line, int from, int to, long[] target, int offset) {
    Arrays.fill(target, offset, offset + Math.max(0, Math.min(full[line], to) - from), -1L);
    int first = Math.max(start[line], from);
    int count = Math.min(end[line], to) - first;
    if (count > 0) {
      letter[line].get(at[line] + first - start[line], target, offset + first - from, count);
    }
  }
}
