package dev.nimbus.core.storage;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.zip.CRC32C;
import org.apache.commons.io.function.Uncheck;

/**
 * Writes arrays into a section, through a buffer that stays in cache. Small numbers take less room.
 */
public final class SectionWriter {
  private final OutputStream out;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
  private final CRC32C crc = new CRC32C();
  private long flushed;

  /** Where the section's bytes that the checksum has not seen begin. */
  private int unchecked;

  SectionWriter(OutputStream out) {
    this.out = out;
  }

  public void number(int value) {
    room(Integer.BYTES);
    buffer.putInt(value);
  }

  public void ints(int[] values) {
    ints(values, 0, values.length);
  }

  public void ints(int[] values, int from, int to) {
    int any = 0;
    for (int i = from; i < to; i++) {
      any |= values[i];
    }
    int width = header(to - from, (any >>> Byte.SIZE) == 0 ? Byte.BYTES : Integer.BYTES);
    for (int next = from; next < to; ) {
      int count = Math.min(room(width), to - next);
      if (width == Integer.BYTES) {
        buffer.asIntBuffer().put(values, next, count);
      } else {
        byte[] bytes = buffer.array();
        for (int i = 0, at = buffer.position(); i < count; i++) {
          bytes[at + i] = (byte) values[next + i];
        }
      }
      next += advance(count, width);
    }
  }

  public void longs(long[] values, int from, int to) {
    long any = 0;
    for (int i = from; i < to; i++) {
      any |= values[i];
    }
    longs(values, from, to, (any >>> Integer.SIZE) == 0 ? Integer.BYTES : Long.BYTES);
  }

  void longs(long[] values, int from, int to, int width) {
    header(to - from, width);
    for (int next = from; next < to; ) {
      int count = Math.min(room(width), to - next);
      if (width == Long.BYTES) {
        buffer.asLongBuffer().put(values, next, count);
      } else {
        IntBuffer ints = buffer.asIntBuffer();
        for (int i = 0; i < count; i++) {
          ints.put(i, (int) values[next + i]);
        }
      }
      next += advance(count, width);
    }
  }

  public void bytes(byte[] values, int from, int to) {
    header(to - from, Byte.BYTES);
    for (int next = from; next < to; ) {
      int count = Math.min(room(Byte.BYTES), to - next);
      buffer.put(values, next, count);
      next += count;
    }
  }

  private int header(int count, int width) {
    number(count);
    number(width);
    return width;
  }

  private int advance(int count, int width) {
    buffer.position(buffer.position() + count * width);
    return count;
  }

  /** How many numbers of this width fit the buffer: at least one. */
  private int room(int width) {
    if (buffer.remaining() < width) {
      flush();
    }
    return buffer.remaining() / width;
  }

  /** Ends a section with its checksum, and returns the length of all so far. */
  long seal() {
    room(Integer.BYTES);
    crc.update(buffer.array(), unchecked, buffer.position() - unchecked);
    unchecked = buffer.putInt((int) crc.getValue()).position();
    crc.reset();
    return flushed + unchecked;
  }

  void flush() {
    crc.update(buffer.array(), unchecked, buffer.position() - unchecked);
    Uncheck.run(() -> out.write(buffer.array(), 0, buffer.position()));
    flushed += buffer.position();
    unchecked = buffer.clear().position();
  }
}
