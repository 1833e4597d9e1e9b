package dev.nimbus.family.oneheap.solve;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Values of 16 bits in a byte array, so that one load and one XOR serve four of them. */
final class PackedShorts {
  static final int VALUES = 1 << Character.SIZE;

  /** The most values that an array can hold. */
  static final int MOST = 1 << 29;

  /** Times a value, it puts that value in all four lanes. */
  static final long EACH = 0x0001000100010001L;

  /** Eight flags, all of them set. */
  static final long ALL_SET = 0x0101010101010101L;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle CHARS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  private PackedShorts() {}

  static int get(byte[] lanes, int index) {
    return (char) CHARS.get(lanes, 2 * index);
  }

  static void set(byte[] lanes, int index, long value) {
    CHARS.set(lanes, 2 * index, (char) value);
  }

  static long four(byte[] lanes, int index) {
    return word(lanes, 2 * index);
  }

  static long word(byte[] bytes, int offset) {
    return (long) WORDS.get(bytes, offset);
  }

  /** Sets four flags. The mask picks a lane and spares the check of the bounds. */
  static void mark(byte[] seen, long four) {
    int mask = seen.length - 1;
    seen[(int) four & mask] = 1;
    seen[(int) (four >>> 16) & mask] = 1;
    seen[(int) (four >>> 32) & mask] = 1;
    seen[(int) (four >>> 48) & mask] = 1;
  }

  static int firstUnset(long flags) {
    return Long.numberOfTrailingZeros(flags ^ ALL_SET) >>> 3;
  }
}
