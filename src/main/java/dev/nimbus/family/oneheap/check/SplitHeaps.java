package dev.nimbus.family.oneheap.check;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The value of a heap that may split in two. Once every split with a rare heap is tried, a common
 * value that is still missing is missing for good; until the mex is one, the others are tried.
 */
final class SplitHeaps implements LongUnaryOperator {
  private static final int NEAR = 1 << 18;
  private static final int STRIDE = 128;

  private final TakeAndBreakGame game;
  private final int[] digits;
  private final int[] amounts;
  private final HeapCheck check;
  private final ValueSequence sequence;

  /** Nearly every split that is tried has one heap among the first, and one among the latest. */
  private final int[] first;

  private final int[] latest;
  private final long latestFrom;

  /** For each value, the last turn in which an option had it. */
  private final int[] seenIn;

  private int turn;

  SplitHeaps(TakeAndBreakGame game, HeapCheck check, ValueSequence sequence, long from, long to) {
    this.game = game;
    this.check = check;
    this.sequence = sequence;
    digits = game.digits();
    amounts = game.amountsLeaving(2);
    latestFrom = Math.max(0, from - NEAR);
    first = read(0, Math.min(to, NEAR));
    latest = read(latestFrom, to);
    seenIn = new int[check.limit()];
  }

  private int[] read(long from, long to) {
    return LongStream.range(from, to).mapToInt(heap -> (int) sequence.get(heap)).toArray();
  }

  @Override
  public long applyAsLong(long heap) {
    turn++;
    for (int k = 0; k < digits.length && k <= heap; k++) {
      if ((digits[k] & (k == heap ? 1 : 2)) != 0) {
        see(k == heap ? 0 : sequence.get(heap - k));
      }
    }
    for (long left = 0; game.takesAny() && left < heap; left++) {
      see(sequence.get(left));
    }
    for (int amount : amounts) {
      seeRare(heap - amount);
    }
    int mex = mex(0);
    for (long part = 1; 2 * part <= heap && check.sparsity().isRare(mex, heap); part += STRIDE) {
      for (int amount : amounts) {
        seeStride(heap - amount, part);
      }
      mex = mex(mex);
    }
    return mex;
  }

  private boolean isNear(long rest, long part) {
    return 2 * part < rest && part < first.length && rest - part >= latestFrom;
  }

  private void seeRare(long rest) {
    long[] rare = check.rare();
    int near = rare.length;
    while (near > 0 && !isNear(rest, rare[near - 1])) {
      seeSplit(rest, rare[--near]);
    }
    int end = (int) (rest - latestFrom);
    for (int i = 0; i < near; i++) {
      see(first[(int) rare[i]] ^ latest[end - (int) rare[i]]);
    }
  }

  private void seeStride(long rest, long from) {
    if (isNear(rest, from + STRIDE)) {
      int end = (int) (rest - latestFrom);
      for (int part = (int) from; part < (int) from + STRIDE; part++) {
        see(first[part] ^ latest[end - part]);
      }
    } else {
      for (long part = from; part < from + STRIDE; part++) {
        seeSplit(rest, part);
      }
    }
  }

  private void seeSplit(long rest, long part) {
    if (part < rest && (2 * part != rest || !game.unequalParts())) {
      see(sequence.get(part) ^ sequence.get(rest - part));
    }
  }

  private void see(long value) {
    seenIn[(int) value & (seenIn.length - 1)] = turn;
  }

  private int mex(int from) {
    int mex = from;
    while (mex < seenIn.length && seenIn[mex] == turn) {
      mex++;
    }
    return mex;
  }
}
