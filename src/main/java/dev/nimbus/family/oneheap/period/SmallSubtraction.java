package dev.nimbus.family.oneheap.period;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.theorem.FiniteSubtraction;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The period of a subtraction game whose amounts fit in half a word, in about a microsecond. It
 * gives out the values 32 heaps at a time, value by value: the least heap that has no option of a
 * value gets it, and bars it for the heaps that can move there.
 */
public final class SmallSubtraction {
  private static final int LARGEST_AMOUNT = Integer.SIZE;
  private static final int LONGEST = 1 << 20;
  private static final VarHandle EIGHT =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final long amounts;
  private final int reach;

  /** For each value, the coming heaps that have an option of it. */
  private final long[] barred;

  private byte[] values = {};
  private int size;
  private int largest;

  /** Bit a is set if a move may take a tokens. */
  public SmallSubtraction(long amounts) {
    this.amounts = amounts;
    reach = Long.SIZE - 1 - Long.numberOfLeadingZeros(amounts);
    barred = new long[Long.bitCount(amounts) + 1];
  }

  /** Nothing, for any other sequence. */
  static Optional<PeriodProof> proof(SequenceSpec spec, long most) {
    if (spec.game() instanceof SubtractionGame game
        && spec.reach() <= LARGEST_AMOUNT
        && spec.measure() == Measure.GRUNDY
        && !spec.misere()) {
      long amounts =
          LongStream.range(0, LARGEST_AMOUNT)
              .map(game::amount)
              .filter(amount -> amount <= LARGEST_AMOUNT)
              .map(amount -> 1L << amount)
              .sum();
      return new SmallSubtraction(amounts).proof(most);
    }
    return Optional.empty();
  }

  /** Nothing, if it takes more than so many values, or very many. */
  public Optional<PeriodProof> proof(long most) {
    int period = 0;
    while (period == 0 && size < Math.min(most, LONGEST)) {
      extend(Math.max(2 * size, 4 * Integer.SIZE));
      period = latestRepeat();
    }
    int from = size - reach - period;
    while (period > 0 && from > 0 && values[from - 1] == values[from - 1 + period]) {
      from--;
    }
    return period == 0 || from + reach + period > most
        ? Optional.empty()
        : Optional.of(FiniteSubtraction.window(new Periodicity(period, from, 0), reach));
  }

  /** Of the values so far. */
  public int largest() {
    return largest;
  }

  private void extend(int wanted) {
    values = Arrays.copyOf(values, wanted + Long.BYTES);
    for (; size < wanted; size += Integer.SIZE) {
      int left = -1;
      for (int value = 0; value < barred.length; value++) {
        long bars = barred[value];
        largest = left != 0 ? Math.max(largest, value) : largest;
        for (int free = left & ~(int) bars; free != 0; free = left & ~(int) bars) {
          int heap = Integer.numberOfTrailingZeros(free);
          values[size + heap] = (byte) value;
          left ^= free & -free;
          bars |= amounts << heap;
        }
        barred[value] = bars >>> Integer.SIZE;
      }
    }
  }

  /** How far back the last values, as many as a move can reach, occurred before; or 0. */
  private int latestRepeat() {
    int last = size - reach;
    long mask = -1L >>> (Long.SIZE - Byte.SIZE * Math.min(reach, Long.BYTES));
    long head = (long) EIGHT.get(values, last);
    for (int at = last - 1; at >= 0; at--) {
      if ((((long) EIGHT.get(values, at) ^ head) & mask) == 0
          && Arrays.equals(values, at, at + reach, values, last, size)) {
        return last - at;
      }
    }
    return 0;
  }
}
