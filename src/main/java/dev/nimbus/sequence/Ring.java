package dev.nimbus.sequence;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Series;
import java.util.Arrays;

/** Numbers by a rising index, of which only the latest are kept. It grows as they come. */
final class Ring {
  private final long reach;
  private long[] values = new long[16];

  /** What lies up to {@code reach} before the greatest index that was set stays readable. */
  Ring(long reach) {
    this.reach = reach;
  }

  /** The end of a tape. */
  static Ring of(Tape tape, long reach) {
    Ring ring = new Ring(reach);
    tape.scan(
        Math.max(0, tape.size() - reach),
        tape.size(),
        (first, values, count) -> {
          for (int i = 0; i < count; i++) {
            ring.set(first + i, values[i]);
          }
        });
    return ring;
  }

  long get(long index) {
    return values[(int) index & (values.length - 1)];
  }

  void set(long index, long value) {
    while (index >= values.length && values.length <= reach) {
      if (values.length == Series.LONGEST_HELD) {
        throw Failure.failed(
            "this game needs more than %,d values in memory".formatted(values.length));
      }
      values = Arrays.copyOf(values, 2 * values.length);
    }
    values[(int) index & (values.length - 1)] = value;
  }

  /** Changes a number that is within reach, and returns the result. */
  long add(long index, long amount) {
    int slot = (int) index & (values.length - 1);
    values[slot] += amount;
    return values[slot];
  }
}
