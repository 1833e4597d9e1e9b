package dev.nimbus.core;

/** The finaliser of SplitMix64. Digests and the order of text ids depend on it. */
public final class SplitMix {
  private SplitMix() {}

  public static long mix(long x) {
    long z = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
    z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
    return z ^ z >>> 31;
  }
}
