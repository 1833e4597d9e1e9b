package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * The Grundy value or the remoteness that a heap's amounts give it, from an array of the others.
 */
final class SubtractedHeaps implements LongUnaryOperator {
  private final SequenceSpec spec;
  private final int[] amounts;
  private final char[] values;

  /** For each number, the latest heap that had it among its options, plus 1. */
  private final int[] metBy = new int[Character.MAX_VALUE + 1];

  private int greatest;

  private SubtractedHeaps(SequenceSpec spec, int[] amounts, ValueSequence sequence, int size) {
    this.spec = spec;
    this.amounts = amounts;
    values = new char[size];
    sequence.scan(
        0,
        size,
        (first, stored, count) -> {
          for (int i = 0; i < count; i++) {
            // A stored number that does not fit is found wrong at its own heap.
            values[(int) first + i] = (char) stored[i];
            greatest = Math.max(greatest, (char) stored[i]);
          }
        });
  }

  /** Nothing, if these heaps have too few options to repay reading all the earlier ones. */
  static Optional<LongUnaryOperator> of(
      SequenceSpec spec, ValueSequence sequence, long from, long to) {
    if (!(spec.game() instanceof SubtractionGame game)
        || spec.runs().length > 0
        || to >= SequenceSpec.LONGEST_HELD) {
      return Optional.empty();
    }
    int[] amounts =
        LongStream.iterate(0, index -> index + 1)
            .map(game::amount)
            .takeWhile(amount -> amount < to)
            .mapToInt(amount -> (int) amount)
            .toArray();
    return (to - from) * amounts.length < to
        ? Optional.empty()
        : Optional.of(new SubtractedHeaps(spec, amounts, sequence, (int) to));
  }

  @Override
  public long applyAsLong(long size) {
    int heap = (int) size;
    int found = Arrays.binarySearch(amounts, heap);
    int moves = found >= 0 ? found + 1 : -found - 1;
    for (int move = 0; move < moves; move++) {
      metBy[values[heap - amounts[move]]] = heap + 1;
    }
    if (spec.measure() == Measure.REMOTENESS) {
      return plies(heap + 1);
    }
    int value = spec.misere() && moves == 0 ? 1 : 0;
    while (value <= greatest && metBy[value] == heap + 1) {
      value++;
    }
    return value;
  }

  private int plies(int mark) {
    int longest = 0;
    for (int plies = 0; plies <= greatest; plies++) {
      longest = metBy[plies] == mark ? plies + 1 : longest;
      if (metBy[plies] == mark && (plies % 2 == 1) == spec.misere()) {
        break;
      }
    }
    return longest;
  }
}
