package dev.nimbus.verify;

import dev.nimbus.exchange.Tape;
import dev.nimbus.game.TakeAndBreakGame;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.LongUnaryOperator;

/**
 * The value of a heap that may split in two. Once every split with a rare heap is tried, a common
 * value that is still missing is missing for good; until the mex is one, the others are tried.
 */
final class SplitHeaps implements LongUnaryOperator {
  /** No table has a value this large, as it would take its square in work. */
  private static final int LARGEST = 1 << 26;

  private static final int NEAR = 1 << 17;

  private final TakeAndBreakGame game;
  private final int[] digits;
  private final int[] amounts;
  private final HeapCheck check;
  private final Tape tape;

  /** Nearly every split that is tried has one heap among the first, and one among the latest. */
  private final long[] first;

  private final long[] latest;
  private final long latestFrom;

  /** For each value, the last heap that was seen to have such an option. */
  private long[] seenAt = new long[64];

  private long heap;

  SplitHeaps(TakeAndBreakGame game, HeapCheck check, Tape tape, long from, long to) {
    this.game = game;
    this.check = check;
    this.tape = tape;
    digits = game.digits();
    amounts = game.amountsLeaving(2);
    first = new long[(int) Math.min(to, NEAR)];
    tape.read(0, first, first.length);
    latestFrom = Math.max(0, from - NEAR);
    latest = new long[Math.toIntExact(to - latestFrom)];
    tape.read(latestFrom, latest, latest.length);
  }

  private long value(long size) {
    if (size < first.length) {
      return first[(int) size];
    }
    return size >= latestFrom ? latest[(int) (size - latestFrom)] : tape.get(size);
  }

  @Override
  public long applyAsLong(long size) {
    heap = size;
    if (heap == 0) {
      return 0;
    }
    seeUnsplit();
    for (int amount : amounts) {
      for (long part : check.rare()) {
        seeSplit(part, heap - amount - part);
      }
    }
    int mex = mex(0);
    for (long part = 1; 2 * part <= heap && check.sparsity().isRare(mex, heap); ) {
      for (long end = part + 16; part < end; part++) {
        for (int amount : amounts) {
          seeSplit(part, heap - amount - part);
        }
      }
      mex = mex(mex);
    }
    return mex;
  }

  private void seeUnsplit() {
    for (int k = 0; k < digits.length && k <= heap; k++) {
      if ((digits[k] & (k == heap ? 1 : 2)) != 0) {
        see(k == heap ? 0 : value(heap - k));
      }
    }
    for (long left = 0; game.takesAny() && left < heap; left++) {
      see(value(left));
    }
  }

  private void seeSplit(long one, long other) {
    if (other > 0 && (one != other || !game.unequalParts())) {
      see(value(one) ^ value(other));
    }
  }

  private void see(long value) {
    if (value < LARGEST) {
      seenAt = LongArrays.grow(seenAt, (int) value + 2);
      seenAt[(int) value] = heap;
    }
  }

  private int mex(int from) {
    int mex = from;
    while (seenAt[mex] == heap) {
      mex++;
    }
    return mex;
  }
}
