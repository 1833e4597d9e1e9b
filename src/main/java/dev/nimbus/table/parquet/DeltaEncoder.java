package dev.nimbus.table.parquet;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * One page in Parquet's DELTA_BINARY_PACKED, from arrays and runs. Parquet's own writer takes a
 * value at a time, and would cost more than solving; its reader is what decodes the result.
 */
final class DeltaEncoder {
  /** Each block is a single miniblock. */
  private static final int BLOCK = 128;

  /** The page's header is written last, just before the blocks. */
  private static final int HEADER_ROOM = 32;

  private static final int SMALL_BITS = 30;

  /** Four deltas of this width fit a word. */
  private static final int NARROW = 16;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The last value that was encoded, then those that wait for their block to fill. */
  private final long[] pending = new long[BLOCK + 1];

  private byte[] bytes = new byte[HEADER_ROOM];
  private int size = HEADER_ROOM;
  private int filled;
  private int count;
  private long first;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  /** An encoded page. Its bytes last until a value is added to the next. */
  record Encoded(byte[] bytes, int offset, int size, long first, long min, long max) {}

  void add(long value) {
    pending[filled] = value;
    added(1);
  }

  void add(long[] values, int from, int to) {
    for (int next = from; next < to; ) {
      int taken = Math.min(to - next, pending.length - filled);
      System.arraycopy(values, next, pending, filled, taken);
      added(taken);
      next += taken;
    }
  }

  /** Adds {@code start}, {@code start + step} and so on, which must not overflow. */
  void addRun(long start, int step, int length) {
    for (int done = 0; done < length; ) {
      long next = start + (long) done * step;
      int taken = Math.min(length - done, pending.length - filled);
      if (taken == BLOCK && filled == 1 && next - pending[0] == step) {
        pending[0] += (long) BLOCK * step;
        include(pending[0], pending[0]);
        startBlock(step, 0);
        count += BLOCK;
      } else {
        for (int i = 0; i < taken; i++) {
          pending[filled + i] = next + (long) i * step;
        }
        added(taken);
      }
      done += taken;
    }
  }

  private void added(int values) {
    if (count == 0) {
      first = pending[0];
      include(first, first);
    }
    count += values;
    filled += values;
    if (filled == pending.length) {
      encodeBlock();
    }
  }

  private void encodeBlock() {
    int length = filled - 1;
    if ((pending[0] >>> SMALL_BITS) != 0 || !encodeSmall(length)) {
      encodeAny(length);
    }
    filled = 1;
  }

  private void encodeAny(int length) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int i = 1; i <= length; i++) {
      least = Math.min(least, pending[i] - pending[i - 1]);
      greatest = Math.max(greatest, pending[i] - pending[i - 1]);
      low = Math.min(low, pending[i]);
      high = Math.max(high, pending[i]);
    }
    include(low, high);
    encode(length, least, greatest);
  }

  /**
   * The same, if no value needs over 30 bits. Only for an {@code int} is a minimum free of
   * branches.
   */
  private boolean encodeSmall(int length) {
    long any = pending[0];
    int least = Integer.MAX_VALUE;
    int greatest = Integer.MIN_VALUE;
    int low = Integer.MAX_VALUE;
    int high = Integer.MIN_VALUE;
    for (int i = 1, previous = (int) any; i <= length; i++) {
      any |= pending[i];
      int value = (int) pending[i];
      least = Math.min(least, value - previous);
      greatest = Math.max(greatest, value - previous);
      low = Math.min(low, value);
      high = Math.max(high, value);
      previous = value;
    }
    if ((any >>> SMALL_BITS) != 0) {
      return false;
    }
    include(low, high);
    encode(length, least, greatest);
    return true;
  }

  private void encode(int length, long leastDelta, long greatestDelta) {
    long last = pending[length];
    for (int i = length; i < BLOCK; i++) {
      pending[i + 1] = pending[i] + leastDelta;
    }
    int width = Long.SIZE - Long.numberOfLeadingZeros(greatestDelta - leastDelta);
    startBlock(leastDelta, width);
    if (width > NARROW) {
      pack(leastDelta, width);
    } else if (width > 0) {
      packNarrow(leastDelta, width);
    }
    pending[0] = last;
  }

  private void include(long low, long high) {
    min = Math.min(min, low);
    max = Math.max(max, high);
  }

  private void startBlock(long leastDelta, int width) {
    bytes = ByteArrays.grow(bytes, size + HEADER_ROOM + BLOCK * Long.BYTES);
    signed(leastDelta);
    bytes[size++] = (byte) width;
  }

  private void pack(long least, int width) {
    byte[] out = bytes;
    int at = size;
    long word = 0;
    int used = 0;
    for (int i = 0; i < BLOCK; i++) {
      long bits = pending[i + 1] - pending[i] - least;
      word |= bits << used;
      used += width;
      if (used >= Long.SIZE) {
        WORDS.set(out, at, word);
        at += Long.BYTES;
        used -= Long.SIZE;
        word = bits >>> 1 >>> (width - used - 1);
      }
    }
    size = at;
  }

  /** Eight deltas are a whole number of bytes, so no branch need ask where a word ends. */
  private void packNarrow(long least, int width) {
    byte[] out = bytes;
    int half = 4 * width;
    for (int i = 0, at = size; i < BLOCK; i += Byte.SIZE, at += width) {
      long second = four(i + 4, least, width);
      WORDS.set(out, at, four(i, least, width) | second << 1 << (half - 1));
      WORDS.set(out, at + Long.BYTES, second >>> (Long.SIZE - half));
    }
    size += BLOCK / Byte.SIZE * width;
  }

  private long four(int from, long least, int width) {
    long[] values = pending;
    long low =
        (values[from + 1] - values[from] - least)
            | (values[from + 2] - values[from + 1] - least) << width;
    long high =
        (values[from + 3] - values[from + 2] - least)
            | (values[from + 4] - values[from + 3] - least) << width;
    return low | high << (2 * width);
  }

  /** Ends a page of at least one value, and begins the next. */
  Encoded finish() {
    if (filled > 1) {
      encodeBlock();
    }
    int end = size;
    size = 0;
    unsigned(BLOCK);
    unsigned(1);
    unsigned(count);
    signed(first);
    int start = HEADER_ROOM - size;
    System.arraycopy(bytes, 0, bytes, start, size);
    Encoded page = new Encoded(bytes, start, end - start, first, min, max);
    size = HEADER_ROOM;
    filled = 0;
    count = 0;
    min = Long.MAX_VALUE;
    max = Long.MIN_VALUE;
    return page;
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
}
