package dev.nimbus.core.storage;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;

/** Non-negative numbers in the fewest bits, a power of two, that hold the largest of them. */
public record PackedLongs(long[] words, int widthLog) {
  public static PackedLongs of(long[] values) {
    return of(values, values.length);
  }

  public static PackedLongs of(long[] values, int count) {
    long any = 1;
    for (int i = 0; i < count; i++) {
      any |= values[i];
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(any);
    int widthLog = Integer.SIZE - Integer.numberOfLeadingZeros(bits - 1);
    long[] words = new long[(int) ((((long) count << widthLog) + 63) >>> 6)];
    int inWord = Long.SIZE >> widthLog;
    for (int word = 0, i = 0; word < words.length; word++) {
      long packed = 0;
      for (int end = Math.min(count, i + inWord); i < end; i++) {
        packed |= values[i] << (i << widthLog);
      }
      words[word] = packed;
    }
    return new PackedLongs(words, widthLog);
  }

  public static PackedLongs over(long[] values) {
    return new PackedLongs(values, 6);
  }

  public static PackedLongs read(LongBuffer in) {
    int widthLog = (int) in.get();
    long[] words = new long[(int) in.get()];
    in.get(words);
    return new PackedLongs(words, widthLog);
  }

  public void write(LongArrayList out) {
    out.add(widthLog);
    out.add(words.length);
    out.addElements(out.size(), words);
  }

  public static PackedLongs read(SectionReader in) {
    int widthLog = in.number();
    return new PackedLongs(in.longs(), widthLog);
  }

  public void write(SectionWriter out) {
    out.number(widthLog);
    out.longs(words, 0, words.length);
  }

  public long get(int index) {
    long bit = (long) index << widthLog;
    return words[(int) (bit >>> 6)] >>> bit & -1L >>> (Long.SIZE - (1 << widthLog));
  }

  public void copy(int from, long[] values, int offset, int count) {
    for (int i = 0; i < count; i++) {
      values[offset + i] = get(from + i);
    }
  }
}
