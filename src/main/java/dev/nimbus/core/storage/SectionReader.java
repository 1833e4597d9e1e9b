package dev.nimbus.core.storage;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Optional;

/** Gives back what a {@link SectionWriter} wrote, in the same order. */
public final class SectionReader {
  private final ByteBuffer in;

  private SectionReader(ByteBuffer in) {
    this.in = in;
  }

  /** Nothing, unless the bytes end with their checksum. */
  static Optional<SectionReader> of(byte[] bytes) {
    return Checksums.unseal(bytes).map(SectionReader::new);
  }

  public int number() {
    return in.getInt();
  }

  public int[] ints() {
    int[] values = new int[number()];
    int width = number();
    ByteBuffer data = take(values.length * width);
    if (width == Integer.BYTES) {
      data.asIntBuffer().get(values);
    } else {
      for (int i = 0; i < values.length; i++) {
        values[i] = data.get(i) & 0xff;
      }
    }
    return values;
  }

  public long[] longs() {
    long[] values = new long[number()];
    int width = number();
    ByteBuffer data = take(values.length * width);
    if (width == Long.BYTES) {
      data.asLongBuffer().get(values);
    } else {
      IntBuffer ints = data.asIntBuffer();
      for (int i = 0; i < values.length; i++) {
        values[i] = Integer.toUnsignedLong(ints.get(i));
      }
    }
    return values;
  }

  /** Longs that were written at their full width, with no copy. */
  LongBuffer words() {
    return take(number() * number()).asLongBuffer();
  }

  public byte[] bytes() {
    byte[] values = new byte[number()];
    take(values.length * number()).get(values);
    return values;
  }

  private ByteBuffer take(int length) {
    ByteBuffer data = in.slice(in.position(), length).order(in.order());
    in.position(in.position() + length);
    return data;
  }
}
