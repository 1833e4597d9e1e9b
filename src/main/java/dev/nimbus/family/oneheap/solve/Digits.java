package dev.nimbus.family.oneheap.solve;

import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import java.io.Serializable;
import java.util.function.LongUnaryOperator;

/**
 * A code, as what each kind of move may take.
 *
 * @param wholes amounts that may be the whole heap
 * @param singles amounts that may leave one heap
 * @param pairs amounts that may leave two
 */
record Digits(int[] wholes, int[] singles, int[] pairs, boolean unequal, int last)
    implements Serializable {
  static Digits of(TakeAndBreakGame game) {
    return new Digits(
        game.amountsLeaving(0),
        game.amountsLeaving(1),
        game.amountsLeaving(2),
        game.unequalParts(),
        game.digits().length - 1);
  }

  /** The largest that the smaller half of a split can be. */
  long half(long rest) {
    return Math.max(0, (rest - (unequal ? 1 : 0)) / 2);
  }

  /** The heap that may not be half of a split, or 0. */
  long banned(long rest) {
    return unequal && rest % 2 == 0 ? rest / 2 : 0;
  }

  /** Flags the values of the options that do not split. */
  void markUnsplit(long heap, LongUnaryOperator value, byte[] seen) {
    for (int amount : wholes) {
      seen[0] |= (byte) (amount == heap ? 1 : 0);
    }
    for (int amount : singles) {
      if (amount < heap) {
        seen[(int) value.applyAsLong(heap - amount)] = 1;
      }
    }
  }
}
