package dev.nimbus.engine.prefix.walk;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One number for each index, packed in words. Threads may write different words at once.
 *
 * @param widthLog an entry has 2 to this many bits
 * @param greatest at least every entry that the writers have told it of
 */
public record Entries(long[] words, int widthLog, long mask, AtomicLong greatest) {
  /** All zeros, and wide enough for the largest number. */
  public static Entries of(long size, long largest) {
    int widthLog = widthLog(largest);
    return new Entries(
        new long[Math.toIntExact((size << widthLog >>> 6) + 2)],
        widthLog,
        -1L >>> -(1 << widthLog),
        new AtomicLong());
  }

  private static int widthLog(long largest) {
    return largest <= 1 ? 0 : largest <= 0xff ? 3 : largest <= 0xffff ? 4 : 5;
  }

  public static double bytes(double size, long largest) {
    return size * (1 << widthLog(largest)) / Byte.SIZE;
  }

  public int get(long index) {
    long bit = index << widthLog;
    return (int) (words[(int) (bit >>> 6)] >>> bit & mask);
  }

  public void set(long index, long number) {
    long bit = index << widthLog;
    int word = (int) (bit >>> 6);
    words[word] = (words[word] & ~(mask << bit)) | number << bit;
  }

  /** The entries from a multiple of 64 up to an end. */
  public void write(long from, long end, LongArrayList out) {
    int first = (int) (from << widthLog >>> 6);
    out.addElements(out.size(), words, first, wordsUpTo(end) - first);
  }

  public void read(long from, long end, LongBuffer in) {
    int first = (int) (from << widthLog >>> 6);
    in.get(words, first, wordsUpTo(end) - first);
  }

  private int wordsUpTo(long end) {
    return (int) (((end << widthLog) + 63) >>> 6);
  }
}
