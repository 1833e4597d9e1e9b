package dev.nimbus.family.oneheap.rules;

import java.util.BitSet;

/** The primes, sieved as far as anyone has asked. */
final class Primes {
  /** A final field lets threads share the array with no lock. */
  private record Known(int[] primes) {}

  private static Known known = new Known(new int[] {2, 3});

  private Primes() {}

  /** Counted from 0. */
  static int at(int index) {
    int[] primes = known.primes();
    return index < primes.length ? primes[index] : sieveTo(index)[index];
  }

  private static synchronized int[] sieveTo(int index) {
    while (index >= known.primes().length) {
      int[] primes = known.primes();
      // There is always a prime between n and 2n.
      int end = Math.multiplyExact(2, primes[primes.length - 1]);
      BitSet sieve = new BitSet(end);
      sieve.set(2, end);
      for (int prime : primes) {
        for (long multiple = (long) prime * prime; multiple < end; multiple += prime) {
          sieve.clear((int) multiple);
        }
      }
      known = new Known(sieve.stream().toArray());
    }
    return known.primes();
  }
}
