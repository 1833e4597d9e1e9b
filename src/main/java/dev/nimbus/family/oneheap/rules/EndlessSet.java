package dev.nimbus.family.oneheap.rules;

import java.util.Locale;
import java.util.stream.Stream;

/** The subtraction games whose sets have a name. */
enum EndlessSet implements SubtractionGame {
  SQUARES {
    @Override
    public long amount(long index) {
      return index + 1 < 1L << 31 ? (index + 1) * (index + 1) : BEYOND;
    }
  },
  PRIMES {
    @Override
    public long amount(long index) {
      return Primes.at(Math.toIntExact(index));
    }
  },
  FIBONACCI {
    @Override
    public long amount(long index) {
      return index < FIBONACCI_NUMBERS.length ? FIBONACCI_NUMBERS[(int) index] : BEYOND;
    }
  };

  private static final long[] FIBONACCI_NUMBERS =
      Stream.iterate(
              new long[] {1, 2},
              pair -> pair[0] < BEYOND,
              pair -> new long[] {pair[1], pair[0] + pair[1]})
          .mapToLong(pair -> pair[0])
          .toArray();

  @Override
  public String spec() {
    return "subtract:" + name().toLowerCase(Locale.ROOT);
  }

  @Override
  public long[] runs() {
    return new long[0];
  }
}
