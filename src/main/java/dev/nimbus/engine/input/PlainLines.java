package dev.nimbus.engine.input;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/**
 * The fast path, for lines of just two numbers, eight digits at a time. It stops at any other line,
 * and leaves that to {@link Fields}.
 */
final class PlainLines {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long[] POWERS = LongStream.iterate(1, n -> n * 10).limit(9).toArray();

  /** For each count, so many low bytes. */
  private static final long[] MASKS =
      LongStream.iterate(0, mask -> mask << 8 | 0xff).limit(9).toArray();

  /** More than a line of two numbers can make this read. */
  private static final int MARGIN = 64;

  private final byte delimiter;
  private final boolean swapped;
  private final EdgeBatches batches;
  private int at;

  /** The first number of the latest line, and its length and first 16 bytes, with the delimiter. */
  private long first;

  private int firstLength;
  private long lowBytes = -1;
  private long highBytes;
  private long lowMask;
  private long highMask;

  PlainLines(byte delimiter, boolean swapped, EdgeBatches batches) {
    this.delimiter = delimiter;
    this.swapped = swapped;
    this.batches = batches;
  }

  /** Takes such lines from the buffer, if they begin before an offset of the file. */
  void take(Lines lines, long before) {
    byte[] buffer = lines.buffer;
    int line = lines.next;
    long edges = batches.findings.edges;
    int limit = line + (int) Math.min(lines.end - MARGIN - line, before - lines.nextOffset());
    while (line < limit) {
      if (!beginsAsBefore(buffer, line) && !readFirst(buffer, line)) {
        break;
      }
      at = line + firstLength;
      long second = number(buffer);
      at += buffer[at] == '\r' ? 1 : 0;
      if (second < 0 || buffer[at] != '\n') {
        break;
      }
      batches.edge(swapped ? second : first, swapped ? first : second);
      line = at + 1;
    }
    lines.next = line;
    lines.count += batches.findings.edges - edges;
  }

  /** The edges of a vertex mostly stand together. */
  private boolean beginsAsBefore(byte[] buffer, int line) {
    return ((((long) WORDS.get(buffer, line) & lowMask) ^ lowBytes)
            | (((long) WORDS.get(buffer, line + Long.BYTES) & highMask) ^ highBytes))
        == 0;
  }

  private boolean readFirst(byte[] buffer, int line) {
    at = line;
    first = number(buffer);
    firstLength = at + 1 - line;
    boolean plain = first >= 0 && buffer[at] == delimiter;
    boolean kept = plain && firstLength <= 2 * Long.BYTES;
    lowMask = kept ? MASKS[Math.min(firstLength, Long.BYTES)] : 0;
    highMask = kept ? MASKS[Math.max(firstLength - Long.BYTES, 0)] : 0;
    lowBytes = kept ? (long) WORDS.get(buffer, line) & lowMask : -1;
    highBytes = (long) WORDS.get(buffer, line + Long.BYTES) & highMask;
    return plain;
  }

  /** Negative unless it is canonical and has no sign. */
  private long number(byte[] buffer) {
    int start = at;
    int end = start;
    long value = 0;
    int digits;
    do {
      long word = (long) WORDS.get(buffer, end);
      long others =
          ((word + 0x4646464646464646L) | (word - 0x3030303030303030L)) & 0x8080808080808080L;
      digits = Long.numberOfTrailingZeros(others) >>> 3;
      value = value * POWERS[digits] + eightDigits(word << (32 - 4 * digits) << (32 - 4 * digits));
      end += digits;
    } while (digits == Long.BYTES && end - start < 24);
    at = end;
    int length = end - start;
    return length == 0 || length > 19 || (buffer[start] == '0' && length > 1) ? -1 : value;
  }

  /** Joins neighbouring digits, then pairs, then fours. */
  private static long eightDigits(long word) {
    long pairs = ((word & 0x0f0f0f0f0f0f0f0fL) * (1 + (10 << 8))) >>> 8;
    long fours = ((pairs & 0x00ff00ff00ff00ffL) * (1 + (100 << 16))) >>> 16;
    return ((fours & 0x0000ffff0000ffffL) * (1 + (10_000L << 32))) >>> 32;
  }
}
