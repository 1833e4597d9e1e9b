package dev.nimbus.family.oneheap.solve;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.Arrays;

/** Numbers by a rising index, of which only the latest are kept. It grows as they come. */
final class RecentValues {
  private final long reach;
  private long[] values = new long[16];

  /** What lies up to {@code reach} before the greatest index that was set stays readable. */
  RecentValues(long reach) {
    this.reach = reach;
  }

  /** The end of a sequence. */
  static RecentValues of(ValueSequence sequence, long reach) {
    RecentValues ring = new RecentValues(reach);
    for (long heap = Math.max(0, sequence.size() - reach); heap < sequence.size(); heap++) {
      ring.set(heap, sequence.get(heap));
    }
    return ring;
  }

  long get(long index) {
    return values[(int) index & (values.length - 1)];
  }

  void set(long index, long value) {
    while (index >= values.length && values.length <= reach) {
      if (values.length == SequenceSpec.LONGEST_HELD) {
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
