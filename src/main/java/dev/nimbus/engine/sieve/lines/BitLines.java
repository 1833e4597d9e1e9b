package dev.nimbus.engine.sieve.lines;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.simd.Loops;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A set of bits for each of some lines. The same word of all lines lies together, since
 * neighbouring rows read neighbouring lines at nearly the same place.
 *
 * <p>A search passes over full words, 64 to a group, and over runs of full groups by pointers that
 * it shortens as it goes.
 */
public final class BitLines {
  private static final long[] ZEROS = new long[1 + Long.SIZE];

  private final int stride;
  private final int length;
  private final long[] words;

  /** For each group, which of its words are full. */
  private final long[] full;

  /** For a full group, how many of the next are known to be full too. */
  private final int[] ahead;

  /** Where a run of members that was last passed on each line begins and ends. */
  private final long[] runs;

  /** For a set that another gathers: where each line's members begin and end. */
  private final long @Nullable [] spans;

  /** For a window: how often each member is there beyond the first time. */
  private final @Nullable Long2IntOpenHashMap @Nullable [] repeats;

  BitLines(int lines, long bits, boolean isGathered, boolean isWindow, IntFunction<long[]> arrays) {
    stride = stride(lines);
    length = (int) length(bits);
    // A batch of rows may read past the last line.
    words = arrays.apply(Math.multiplyExact(stride, length) + Loops.BATCH);
    Arrays.fill(words, 0, stride * length, 0);
    full = new long[stride * (length / Long.SIZE + 1) + Loops.BATCH];
    ahead = new int[full.length];
    runs = new long[2 * stride];
    spans = isGathered ? new long[2 * stride] : null;
    repeats = isWindow ? new Long2IntOpenHashMap[stride] : null;
  }

  /**
   * With many lines it is odd in lines of the cache, so that one line's words do not push each
   * other out.
   */
  private static int stride(int lines) {
    return lines < Long.SIZE ? lines : (lines + 7) / 8 * 8 | 8;
  }

  /** The last word is never full, so every search ends. */
  private static long length(long bits) {
    return bits / Long.SIZE + 3;
  }

  static double words(double lines, double bits) {
    return (lines < Long.SIZE ? lines : lines + 16) * (bits / Long.SIZE * 1.025 + 7);
  }

  public long word(int line, int index) {
    return words[index * stride + line];
  }

  /** The 64 bits from this one on. */
  public long bitsFrom(int line, long bit) {
    return bitsFrom(words, stride, line, bit);
  }

  /** The same for a kernel, in which the stride is a constant. */
  public static long bitsFrom(long[] words, int stride, int line, long bit) {
    int at = (int) (bit >>> 6) * stride + line;
    return words[at] >>> bit | words[at + stride] << 1 << ~bit;
  }

  /** The bits of those places from {@code start} on that are within a range. */
  public static long within(long start, long first, long last) {
    return first > start + 63 || last < start || first > last
        ? 0
        : -1L << (Math.max(first, start) - start)
            & -1L >>> (start + 63 - Math.min(last, start + 63));
  }

  public long fullWords(int line, int group) {
    return full[group * stride + line];
  }

  /** All the summaries of groups, of which {@link #at} finds one. */
  public long[] fullWords() {
    return full;
  }

  /** All the words, of which {@link #at} finds one. */
  public long[] words() {
    return words;
  }

  int at(int line, int index) {
    return index * stride + line;
  }

  public int stride() {
    return stride;
  }

  public long[] runs() {
    return runs;
  }

  /** The end of the line's remembered run, if the bit is in it, and otherwise the bit. */
  public static long pastKnownRun(long[] runs, int line, long bit) {
    long end = runs[2 * line + 1];
    return bit < end && bit >= runs[2 * line] ? end : bit;
  }

  /** Returns the end of a run that has the 64 bits from this one on, and remembers the run. */
  public long passRun(int line, long bit) {
    long end = skip(line, (bit | 63) + 1);
    end += Long.numberOfTrailingZeros(~word(line, (int) (end >>> 6)));
    long begin =
        bit < Long.SIZE ? bit : bit - Long.numberOfLeadingZeros(~bitsFrom(line, bit - Long.SIZE));
    boolean joins = begin <= runs[2 * line + 1] && end >= runs[2 * line];
    runs[2 * line] = joins ? Math.min(begin, runs[2 * line]) : begin;
    runs[2 * line + 1] = end;
    return end;
  }

  /** The first bit from this one on whose word is not full. */
  public long skip(int line, long bit) {
    int group = (int) (bit >>> 12);
    long open = ~fullWords(line, group) >>> (bit >>> 6);
    if ((open & 1) != 0) {
      return bit;
    } else if (open != 0) {
      return ((bit >>> 6) + Long.numberOfTrailingZeros(open)) << 6;
    }
    int next = group + 1 + ahead[group * stride + line];
    if (fullWords(line, next) == -1) {
      next = passFullGroups(line, group);
    }
    return ((long) next << 12) + (Long.numberOfTrailingZeros(~fullWords(line, next)) << 6);
  }

  private int passFullGroups(int line, int from) {
    int end = from;
    do {
      end += 1 + ahead[end * stride + line];
    } while (fullWords(line, end) == -1);
    for (int group = from, next; group < end; group = next) {
      next = group + 1 + ahead[group * stride + line];
      ahead[group * stride + line] = end - group - 1;
    }
    return end;
  }

  public void add(int line, long bit) {
    or(line, (int) (bit >>> 6), 1L << bit);
  }

  /**
   * The same for a kernel, in a set that none gathers. If it returns false, the bit must be added
   * the usual way too.
   */
  public static boolean addQuickly(long[] words, int stride, int line, long bit) {
    int at = (int) (bit >>> 6) * stride + line;
    long word = words[at] | 1L << bit;
    words[at] = word;
    return word != -1;
  }

  private void or(int line, int index, long bits) {
    if ((words[index * stride + line] |= bits) == -1) {
      full[(index >>> 6) * stride + line] |= 1L << index;
    }
    if (spans != null && bits != 0) {
      // Counted from either end, so that an empty line has zeros.
      spans[2 * line] = Math.max(spans[2 * line], length - index);
      spans[2 * line + 1] = Math.max(spans[2 * line + 1], index + 1);
    }
  }

  public void addRange(int line, long first, long last) {
    for (long bit = first; bit <= last; bit = skip(line, (bit | 63) + 1)) {
      or(line, (int) (bit >>> 6), within(bit & -64, bit, last));
    }
  }

  /**
   * Adds the bits of another's line that are within a range.
   *
   * @param shift what is added to each
   */
  public void gather(int line, long shift, BitLines other, int otherLine, long first, long last) {
    long[] span = requireNonNull(other.spans);
    long end =
        Math.min(
            Math.min(last, span[2 * otherLine + 1] * Long.SIZE - 1) + shift,
            (length - 2L) * Long.SIZE - 1);
    long bit = Math.max(first, (other.length - span[2 * otherLine]) * Long.SIZE) + shift;
    for (; bit <= end; bit = skip(line, (bit | 63) + 1)) {
      or(
          line,
          (int) (bit >>> 6),
          other.bitsFrom(otherLine, bit - shift) << bit & within(bit & -64, bit, end));
    }
  }

  /** Adds a range to a window, or takes one out. A window's words never count as full. */
  public void count(int line, long first, long last, boolean leaves) {
    for (long bit = first; bit <= last; bit++) {
      int at = (int) (bit >>> 6) * stride + line;
      if (!leaves && (words[at] >>> bit & 1) != 0) {
        repeats(line).addTo(bit, 1);
      } else if (!leaves || !forgetsRepeat(line, bit)) {
        words[at] ^= 1L << bit;
      }
    }
    spanAll(line);
  }

  private Long2IntOpenHashMap repeats(int line) {
    Long2IntOpenHashMap counts = requireNonNull(repeats)[line];
    if (counts == null) {
      counts = new Long2IntOpenHashMap();
      repeats[line] = counts;
    }
    return counts;
  }

  private boolean forgetsRepeat(int line, long bit) {
    Long2IntOpenHashMap counts = requireNonNull(repeats)[line];
    int count = counts == null ? 0 : counts.remove(bit);
    if (count > 1) {
      repeats(line).put(bit, count - 1);
    }
    return count > 0;
  }

  /**
   * Writes up to 64 lines, a word of all at a time, as they lie. A group has each line's summary,
   * and then for each word which lines have more than that tells, and those words.
   */
  void write(int[] lines, int count, LongArrayList message) {
    for (int group = 0; group <= (length - 1) / Long.SIZE; group++) {
      int summaries = message.size();
      long open = 0;
      for (int i = 0; i < count; i++) {
        message.add(fullWords(lines[i], group));
        open |= ~fullWords(lines[i], group);
      }
      for (open &= within((long) group << 6, 0, length - 1); open != 0; open &= open - 1) {
        int index = (group << 6) + Long.numberOfTrailingZeros(open);
        int start = message.size();
        message.addElements(start, ZEROS, 0, 1 + count);
        long[] out = message.elements();
        int end = start + 1;
        for (int i = 0; i < count; i++) {
          out[end] = word(lines[i], index);
          long more = out[end] ^ -((out[summaries + i] >>> index) & 1);
          out[start] |= (more | -more) >>> 63 << i;
          end += (int) ((more | -more) >>> 63);
        }
        message.size(end);
      }
    }
    for (int i = 0; repeats != null && i < count; i++) {
      Long2IntOpenHashMap counts = repeats(lines[i]);
      message.add(counts.size());
      // In order, so that every attempt writes the same message.
      counts
          .keySet()
          .longStream()
          .sorted()
          .forEach(bit -> message.addAll(LongList.of(bit, counts.get(bit))));
    }
  }

  void read(int[] lines, int count, LongBuffer message) {
    long[] summaries = new long[count];
    for (int group = 0; group <= (length - 1) / Long.SIZE; group++) {
      message.get(summaries);
      long inAll = -1;
      long inAny = 0;
      for (int i = 0; i < count; i++) {
        full[at(lines[i], group)] = summaries[i];
        inAll &= summaries[i];
        inAny |= summaries[i];
      }
      for (int index = group << 6; index < Math.min(length, (group + 1) << 6); index++) {
        for (int i = 0; ((inAny >>> index) & 1) != 0 && i < count; i++) {
          words[at(lines[i], index)] = -((summaries[i] >>> index) & 1);
        }
        for (long more = ((inAll >>> index) & 1) != 0 ? 0 : message.get();
            more != 0;
            more &= more - 1) {
          words[at(lines[Long.numberOfTrailingZeros(more)], index)] = message.get();
        }
      }
    }
    for (int i = 0; i < count; i++) {
      spanAll(lines[i]);
      for (long left = repeats == null ? 0 : message.get(); left > 0; left--) {
        repeats(lines[i]).put(message.get(), (int) message.get());
      }
    }
  }

  private void spanAll(int line) {
    if (spans != null) {
      spans[2 * line] = length;
      spans[2 * line + 1] = length - 1L;
    }
  }
}
