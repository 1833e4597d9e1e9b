package dev.nimbus.family.oneheap.rules;

import java.util.Locale;

/** The games that split a heap in two without taking from it, and have no finite code. */
public enum SplittingGame implements TakeAndBreakGame {
  /** The two heaps must differ. */
  GRUNDY,
  /** The other move is Nim's. */
  LASKER;

  @Override
  public String spec() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public int[] digits() {
    return new int[] {4};
  }

  @Override
  public boolean unequalParts() {
    return this == GRUNDY;
  }

  @Override
  public boolean takesAny() {
    return this == LASKER;
  }
}
