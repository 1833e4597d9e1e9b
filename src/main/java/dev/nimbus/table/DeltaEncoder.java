package dev.nimbus.table;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Parquet's DELTA_BINARY_PACKED, from a whole array. Parquet's own writer takes a value at a time
 * and would cost more than solving; its reader is what decodes the result.
 */
final class DeltaEncoder {
  /** Each block is a single miniblock. */
  private static final int BLOCK = 128;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final long[] deltas = new long[BLOCK];
  private byte[] bytes = new byte[0];
  private int size;
  private long min;
  private long max;

  /** Encodes at least one value, replacing what was encoded before. */
  void encode(long[] values, int count) {
    int most = 32 + (count / BLOCK + 1) * (Long.BYTES * BLOCK + 11);
    bytes = bytes.length < most ? new byte[most] : bytes;
    size = 0;
    min = values[0];
    max = values[0];
    unsigned(BLOCK);
    unsigned(1);
    unsigned(count);
    signed(values[0]);
    for (int from = 1; from < count; from += BLOCK) {
      block(values, from, Math.min(BLOCK, count - from));
    }
  }

  private void block(long[] values, int from, int count) {
    long step = values[from] - values[from - 1];
    if (isEven(values, from, count, step)) {
      include(values[from + count - 1]);
      signed(step);
      bytes[size++] = 0;
      return;
    }
    long least = step;
    long greatest = step;
    long low = min;
    long high = max;
    for (int i = 0; i < count; i++) {
      long value = values[from + i];
      long delta = value - values[from + i - 1];
      deltas[i] = delta;
      least = Math.min(least, delta);
      greatest = Math.max(greatest, delta);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    include(low);
    include(high);
    Arrays.fill(deltas, count, BLOCK, least);
    int width = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    signed(least);
    bytes[size++] = (byte) width;
    pack(least, width);
  }

  /** Position columns are nearly all like this, and need no bits. */
  private static boolean isEven(long[] values, int from, int count, long step) {
    long expected = values[from];
    for (int i = from; i < from + count; i++, expected += step) {
      if (values[i] != expected) {
        return false;
      }
    }
    // Steps this small cannot wrap round, so the block's extremes are at its ends.
    return step == (int) step && (values[from - 1] ^ values[from + count - 1]) >= 0;
  }

  private void include(long value) {
    min = Math.min(min, value);
    max = Math.max(max, value);
  }

  private void pack(long least, int width) {
    int at = size;
    long word = 0;
    int used = 0;
    for (long delta : deltas) {
      long bits = delta - least;
      word |= bits << used;
      used += width;
      if (used >= Long.SIZE) {
        WORDS.set(bytes, at, word);
        at += Long.BYTES;
        used -= Long.SIZE;
        word = bits >>> 1 >>> (width - used - 1);
      }
    }
    size = at;
  }

  private void signed(long value) {
    unsigned(value << 1 ^ value >> 63);
  }

  private void unsigned(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  long min() {
    return min;
  }

  long max() {
    return max;
  }
}
