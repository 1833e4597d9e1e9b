package dev.nimbus.family.oneheap.rules;

import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;

/** Take a divisor of the heap that is smaller than the heap. */
public record Divisors() implements HeapGame {
  @Override
  public String spec() {
    return "divisors";
  }

  @Override
  public int heaps() {
    return 1;
  }

  @Override
  public void options(long[] position, Options out) {
    long heap = position[0];
    if (heap > 0) {
      take(heap, 1, heap, position, out);
    }
    position[0] = heap;
  }

  /** Takes {@code divisor} times each divisor of {@code rest}. */
  private static void take(long heap, long divisor, long rest, long[] position, Options out) {
    if (rest == 1) {
      if (divisor < heap) {
        position[0] = heap - divisor;
        out.add(position);
      }
      return;
    }
    long prime = Primes.leastFactor(rest);
    long others = rest;
    while (others % prime == 0) {
      others /= prime;
    }
    for (long power = 1; ; power *= prime) {
      take(heap, divisor * power, others, position, out);
      if (power * others == rest) {
        return;
      }
    }
  }
}
