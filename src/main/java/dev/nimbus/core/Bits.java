package dev.nimbus.core;

/** Words of a bitset that begin at any bit. Its array must go on for a word past its last bit. */
public final class Bits {
  private Bits() {}

  public static long word(long[] bits, long from) {
    int word = (int) (from >>> 6);
    return bits[word] >>> from | bits[word + 1] << 1 << ~from;
  }

  public static void or(long[] bits, long from, long more) {
    int word = (int) (from >>> 6);
    bits[word] |= more << from;
    bits[word + 1] |= more >>> 1 >>> ~from;
  }

  /** So many low bits, from 1 up, or all 64. */
  public static long lowest(int count) {
    return -1L >>> -Math.min(count, Long.SIZE);
  }
}
