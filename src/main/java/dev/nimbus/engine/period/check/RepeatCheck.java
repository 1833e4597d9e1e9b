package dev.nimbus.engine.period.check;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.period.Periodicity;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.math3.primes.Primes;

/**
 * Holds values, as they come, to the claim that they have this least period and this least
 * preperiod.
 */
public final class RepeatCheck {
  private static final int LONGEST = 1 << 30;

  private final Periodicity claim;
  private final long start;
  private long[] latest = {};
  private long next;

  /** The first value is that of {@code start}. */
  public RepeatCheck(Periodicity claim, long start) {
    if (claim.period() > LONGEST || claim.preperiod() < start) {
      throw Failure.damaged(claim.describe() + " is out of range");
    }
    this.claim = claim;
    this.start = start;
    next = start;
  }

  public void add(long value) {
    // A claim that is refused before its first value takes no memory.
    if (next == start) {
      latest = new long[(int) claim.period()];
    }
    int slot = (int) (next % latest.length);
    long earlier = next++ - latest.length;
    if (earlier >= Math.max(start, claim.preperiod() - 1)
        && (value == latest[slot] + claim.saltus()) != (earlier >= claim.preperiod())) {
      throw Failure.damaged(
          earlier >= claim.preperiod()
              ? "%s fails at n = %d".formatted(claim.describe(), earlier)
              : claim.describe() + " has not the least preperiod");
    }
    latest[slot] = value;
  }

  /** A whole period must have come. */
  public void requireLeastPeriod() {
    for (int prime : latest.length == 1 ? List.<Integer>of() : Primes.primeFactors(latest.length)) {
      long shift = latest.length / prime;
      if (claim.saltus() % prime == 0
          && LongStream.range(next - latest.length, next - shift)
              .allMatch(heap -> at(heap + shift) == at(heap) + claim.saltus() / prime)) {
        throw Failure.damaged(claim.describe() + " has not the least period");
      }
    }
  }

  private long at(long heap) {
    return latest[(int) (heap % latest.length)];
  }
}
