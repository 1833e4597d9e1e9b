package dev.nimbus.family.oneheap.rules;

import dev.nimbus.game.HeapGame;
import dev.nimbus.game.Options;
import java.util.stream.IntStream;

/**
 * One heap, from which a move takes some tokens, and leaves the rest in up to three heaps. Digit k
 * of the code says how taking k tokens may end: bit p allows exactly p heaps that are not empty.
 */
public interface TakeAndBreakGame extends HeapGame {
  /** The digits from k = 0 to the last that is not zero. */
  int[] digits();

  /** Whether a heap may only split into two of different sizes. */
  default boolean unequalParts() {
    return false;
  }

  /** Whether, besides, a move may take any number of tokens and split nothing. */
  default boolean takesAny() {
    return false;
  }

  /** The numbers of tokens that a move which leaves so many heaps may take, ascending. */
  default int[] amountsLeaving(int parts) {
    int[] digits = digits();
    return IntStream.range(0, digits.length).filter(k -> (digits[k] >> parts & 1) != 0).toArray();
  }

  /** The most heaps that a move may leave, and at least 1. */
  default int mostParts() {
    return amountsLeaving(3).length > 0 ? 3 : amountsLeaving(2).length > 0 ? 2 : 1;
  }

  @Override
  default int heaps() {
    return 1;
  }

  @Override
  default boolean splits() {
    return mostParts() > 1;
  }

  @Override
  default void options(long[] position, Options out) {
    long heap = position[0];
    int[] digits = digits();
    for (int k = 0; k < digits.length && k <= heap; k++) {
      long rest = heap - k;
      if ((digits[k] & (rest == 0 ? 1 : 2)) != 0) {
        position[0] = rest;
        out.add(position);
      }
      if ((digits[k] & 4) != 0) {
        split(0, rest, position, out);
      }
      for (long first = 1; (digits[k] & 8) != 0 && 3 * first <= rest; first++) {
        split(first, rest - first, position, out);
      }
    }
    for (long left = 0; takesAny() && left < heap; left++) {
      position[0] = left;
      out.add(position);
    }
    position[0] = heap;
  }

  /** Lists the ways to break {@code rest} in two, beside a heap {@code first} that is no larger. */
  private void split(long first, long rest, long[] position, Options out) {
    long half = (rest - (unequalParts() ? 1 : 0)) / 2;
    for (long smaller = Math.max(first, 1); smaller <= half; smaller++) {
      if (first > 0) {
        position[0] = first;
        out.addPart(position);
      }
      position[0] = smaller;
      out.addPart(position);
      position[0] = rest - smaller;
      out.add(position);
    }
  }
}
