package dev.nimbus.engine.prefix.walk;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One number for each index: a bit, or else a byte, packed in words. Threads may write different
 * words at once.
 *
 * @param widthLog an entry has 2 to this many bits in {@code words}
 * @param upper a second byte of each entry, if any could need one, and otherwise empty
 * @param greatest at least every entry that the writers have told it of
 */
public record Entries(long[] words, int widthLog, long[] upper, AtomicLong greatest) {
  public static final int LARGEST = 0xffff;
  private static final int BYTE = 0xff;

  /** All zeros, and wide enough for the largest number. */
  public static Entries of(long size, long largest) {
    int widthLog = largest <= 1 ? 0 : 3;
    int words = Math.toIntExact((size << widthLog >>> 6) + 2);
    return new Entries(
        new long[words], widthLog, new long[largest > BYTE ? words : 0], new AtomicLong());
  }

  public static double bytes(double size, long largest) {
    return largest <= 1 ? size / Byte.SIZE : largest > BYTE ? 2 * size : size;
  }

  public int get(long index) {
    long bit = index << widthLog;
    int low = (int) (words[(int) (bit >>> 6)] >>> bit) & (widthLog == 0 ? 1 : BYTE);
    return upper.length == 0
        ? low
        : low | ((int) (upper[(int) (bit >>> 6)] >>> bit) & BYTE) << Byte.SIZE;
  }

  /** Of an entry that is known to be one byte. */
  public int getByte(long index) {
    return (int) (words[(int) (index >>> 3)] >>> (index << 3)) & BYTE;
  }

  /** The entry must be 0, or this number already. */
  public void set(long index, long number) {
    long bit = index << widthLog;
    words[(int) (bit >>> 6)] |= (number & BYTE) << bit;
    if (number > BYTE) {
      upper[(int) (bit >>> 6)] |= number >>> Byte.SIZE << bit;
    }
  }

  /** The entries from a multiple of 64 up to an end. */
  public void write(long from, long end, LongArrayList out) {
    int first = (int) (from << widthLog >>> 6);
    out.addElements(out.size(), words, first, wordsUpTo(end) - first);
    if (upper.length > 0) {
      out.addElements(out.size(), upper, first, wordsUpTo(end) - first);
    }
  }

  public void read(long from, long end, LongBuffer in) {
    int first = (int) (from << widthLog >>> 6);
    in.get(words, first, wordsUpTo(end) - first);
    if (upper.length > 0) {
      in.get(upper, first, wordsUpTo(end) - first);
    }
  }

  private int wordsUpTo(long end) {
    return (int) (((end << widthLog) + 63) >>> 6);
  }
}
