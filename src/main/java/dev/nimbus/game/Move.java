package dev.nimbus.game;

import java.io.Serializable;
import java.util.stream.LongStream;

/**
 * A pattern of options that is the same at every position, wherever no heap falls below zero.
 *
 * @param amounts the least that the move takes from each heap
 */
public record Move(Kind kind, long[] amounts) implements Serializable {
  /** How much more than its amounts a move may take. */
  public enum Kind {
    /** Any positive multiple of the amounts. */
    RAY,
    /** Any positive number from each heap whose amount is 1, chosen independently. */
    BOX,
    /** Exactly the amounts. */
    STEP
  }

  public Move {
    long most = LongStream.of(amounts).max().orElse(0);
    if (most < 1 || LongStream.of(amounts).anyMatch(amount -> amount < 0)) {
      throw new IllegalArgumentException("a move must take from some heap, and add to none");
    }
    if (kind == Kind.BOX && most > 1) {
      throw new IllegalArgumentException("the amounts of a box are 0 or 1");
    }
  }

  /** Lists the options of this pattern in which no heap is below {@code least}. */
  void options(long[] position, long least, Options out) {
    if (kind == Kind.BOX) {
      lower(0, position, least, out);
      return;
    }
    long times = kind == Kind.STEP ? 1 : Long.MAX_VALUE;
    for (int heap = 0; heap < amounts.length; heap++) {
      if (amounts[heap] > 0) {
        times = Math.min(times, (position[heap] - least) / amounts[heap]);
      }
    }
    for (long time = 0; time < times; time++) {
      add(position, -1);
      out.add(position);
    }
    add(position, times);
  }

  private void add(long[] position, long times) {
    for (int heap = 0; heap < amounts.length; heap++) {
      position[heap] += times * amounts[heap];
    }
  }

  /** Lowers, in every way, the heaps of a box from this one on. */
  private void lower(int heap, long[] position, long least, Options out) {
    if (heap == amounts.length) {
      out.add(position);
    } else if (amounts[heap] == 0) {
      lower(heap + 1, position, least, out);
    } else {
      long size = position[heap];
      while (--position[heap] >= least) {
        lower(heap + 1, position, least, out);
      }
      position[heap] = size;
    }
  }

  /** Whether the move can be made at the position. */
  public boolean fits(long[] position) {
    for (int heap = 0; heap < amounts.length; heap++) {
      if (position[heap] < amounts[heap]) {
        return false;
      }
    }
    return true;
  }
}
