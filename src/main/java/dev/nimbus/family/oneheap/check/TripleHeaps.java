package dev.nimbus.family.oneheap.check;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** The value of a heap that may split in three: a smallest heap, and a split of the rest in two. */
final class TripleHeaps implements LongUnaryOperator {
  private final int[] digits;
  private final ValueSequence sequence;
  private final IntArrayList values = new IntArrayList();
  private final List<BitSet> pairs = new ArrayList<>();

  /** For each value, the smallest heap that last gave it. The search starts there. */
  private final Int2IntOpenHashMap hints = new Int2IntOpenHashMap();

  TripleHeaps(TakeAndBreakGame game, ValueSequence sequence) {
    this.sequence = sequence;
    digits = game.digits();
  }

  @Override
  public long applyAsLong(long size) {
    int heap = Math.toIntExact(size);
    for (int rest = pairs.size(); rest <= heap; rest++) {
      values.add((int) Math.min(sequence.get(rest), HeapCheck.LARGEST));
      BitSet sums = new BitSet();
      for (int part = 1; 2 * part <= rest; part++) {
        sums.set(values.getInt(part) ^ values.getInt(rest - part));
      }
      pairs.add(sums);
    }
    int mex = 0;
    while (hasFewerParts(heap, mex) || hasThreeParts(heap, mex)) {
      mex++;
    }
    return mex;
  }

  private boolean hasFewerParts(int heap, int value) {
    for (int k = 0; k < digits.length && k <= heap; k++) {
      boolean whole = (digits[k] & (k == heap ? 1 : 2)) != 0;
      if ((whole && value == (k == heap ? 0 : values.getInt(heap - k)))
          || ((digits[k] & 4) != 0 && pairs.get(heap - k).get(value))) {
        return true;
      }
    }
    return false;
  }

  private boolean hasThreeParts(int heap, int value) {
    int hint = hints.get(value);
    for (int step = 0; step <= heap; step++) {
      int first = step % 2 == 0 ? hint + step / 2 : hint - 1 - step / 2;
      for (int k = 0; first > 0 && k < digits.length && k + 3 * first <= heap; k++) {
        if ((digits[k] & 8) != 0 && pairs.get(heap - k - first).get(value ^ values.getInt(first))) {
          hints.put(value, first);
          return true;
        }
      }
    }
    return false;
  }
}
