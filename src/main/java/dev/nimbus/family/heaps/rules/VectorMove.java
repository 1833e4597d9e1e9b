package dev.nimbus.family.heaps.rules;

import dev.nimbus.core.space.Tuples;
import dev.nimbus.engine.Arguments;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.Move;
import dev.nimbus.game.Options;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;

/**
 * One move of a {@code moves:} spec. Negative numbers add tokens.
 *
 * @param direction any multiple of which may be taken as well; all 0 for a step
 */
record VectorMove(long[] amounts, long[] direction) implements Serializable {
  /** Rays first, then short moves first, as people write them: 1,0+/0,1+/1,1+/2,1/1,2. */
  static final Comparator<VectorMove> CANONICAL_ORDER =
      Comparator.comparing(VectorMove::isStep)
          .thenComparing(move -> !move.isStep() && !Arrays.equals(move.amounts, move.direction))
          .thenComparingLong(move -> LongStream.of(move.amounts).sum())
          .thenComparing((a, b) -> Arrays.compare(b.amounts, a.amounts))
          .thenComparing((a, b) -> Arrays.compare(b.direction, a.direction));

  /** Reads {@code A}, {@code A+} or {@code A@V}. */
  static VectorMove parse(String text, Arguments arguments) {
    String[] vectors =
        text.endsWith("+")
            ? Collections.nCopies(2, StringUtils.chop(text)).toArray(String[]::new)
            : text.split("@", 2);
    long[] amounts = arguments.numbers(vectors[0]);
    long[] direction =
        vectors.length == 1 ? new long[amounts.length] : arguments.numbers(vectors[1]);
    if (direction.length != amounts.length) {
      throw arguments.invalid(
          "in the move '" + text + "', both sides of the @ need a number for each heap");
    }
    if (LongStream.of(amounts).allMatch(amount -> amount <= 0)) {
      throw arguments.invalid("the move '" + text + "' takes nothing, so play would never end");
    }
    if (vectors.length > 1 && LongStream.of(direction).allMatch(amount -> amount <= 0)) {
      throw arguments.invalid("the direction of the move '" + text + "' must take from some heap");
    }
    return new VectorMove(amounts, direction);
  }

  boolean isStep() {
    return LongStream.of(direction).allMatch(amount -> amount == 0);
  }

  boolean addsTo(int heap) {
    return amounts[heap] < 0 || direction[heap] < 0;
  }

  /** For a move that adds to no heap. */
  Move pattern() {
    return isStep()
        ? new Move(Move.Kind.STEP, amounts)
        : new Move(Move.Kind.RAY, amounts, direction);
  }

  /** With this heap and the one before it changing places. */
  VectorMove swapped(int heap) {
    return new VectorMove(Moves.swapped(amounts, heap), Moves.swapped(direction, heap));
  }

  /** Lists the options in which no heap is negative, and leaves the position as it was. */
  void options(long[] position, Options out) {
    long first = 0;
    long last = Long.MAX_VALUE;
    for (int heap = 0; heap < amounts.length; heap++) {
      long left = position[heap] - amounts[heap];
      if (direction[heap] > 0) {
        last = Math.min(last, Math.floorDiv(left, direction[heap]));
      } else if (direction[heap] < 0) {
        first = Math.max(first, -Math.floorDiv(left, -direction[heap]));
      } else if (left < 0) {
        return;
      }
    }
    // A step has no heap to bound it.
    for (long times = first; times <= (last == Long.MAX_VALUE ? 0 : last); times++) {
      shift(position, times, -1);
      out.add(position);
      shift(position, times, 1);
    }
  }

  private void shift(long[] position, long times, int sign) {
    for (int heap = 0; heap < amounts.length; heap++) {
      position[heap] += sign * (amounts[heap] + Math.multiplyExact(times, direction[heap]));
    }
  }

  @Override
  public String toString() {
    return Tuples.format(amounts)
        + (isStep()
            ? ""
            : Arrays.equals(amounts, direction) ? "+" : "@" + Tuples.format(direction));
  }
}
