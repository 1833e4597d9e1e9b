package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Values of a game that splits in three. It keeps, for each number of tokens, the set of values of
 * its splits in two. Whether a split in three has a given value is then one bit for each smallest
 * heap, and a heap that has it brings all its other values too, a word at a time.
 */
final class ThreeWayKernel implements BatchedSequencer.Source {
  /** The bits of a word whose place has bit 0 clear, bit 1 clear, and so on. */
  private static final long[] LOW_HALVES = {
    0x5555555555555555L,
    0x3333333333333333L,
    0x0f0f0f0f0f0f0f0fL,
    0x00ff00ff00ff00ffL,
    0x0000ffff0000ffffL,
    0x00000000ffffffffL
  };

  /** Times eight flags, it leaves them as the bits of the top byte. */
  private static final long GATHER = 0x0102040810204080L;

  private final Digits digits;
  private final int[] triples;
  private final Splits splits;
  private final LongUnaryOperator valueOf;
  private final List<long[]> pairValues = new ArrayList<>();
  private byte[] flags = {};
  private long[] seen = {};
  private int[] hints = {};

  ThreeWayKernel(TakeAndBreakGame game, ValueSequence sequence) {
    digits = Digits.of(game);
    triples = game.amountsLeaving(3);
    splits = new Splits(sequence);
    valueOf = heap -> splits.value((int) heap);
  }

  @Override
  public void fill(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = valueOf(splits.size());
      splits.add((int) values[i]);
    }
  }

  private int valueOf(int heap) {
    if (flags.length < splits.limit()) {
      flags = new byte[splits.limit()];
      hints = Arrays.copyOf(hints, flags.length);
      seen = new long[(flags.length >>> 6) + 1];
    }
    for (int rest = pairValues.size(); rest <= heap; rest++) {
      splits.mark(rest, 1, rest / 2 + 1, flags);
      pairValues.add(takeFlags(new long[(flags.length + 63) >>> 6]));
    }
    digits.markUnsplit(heap, valueOf, flags);
    Arrays.fill(seen, 0);
    takeFlags(seen);
    for (int amount : digits.pairs()) {
      if (amount < heap) {
        addAll(pairValues.get(heap - amount), 0, 0);
      }
    }
    for (int word = 0; ; word++) {
      while (seen[word] != -1) {
        int value = (word << 6) + Long.numberOfTrailingZeros(~seen[word]);
        if (!findTriple(heap, value)) {
          return value;
        }
      }
    }
  }

  /** Moves the flags into a set. */
  private long[] takeFlags(long[] set) {
    for (int at = 0; at < flags.length; at += Long.BYTES) {
      set[at >>> 6] |= ((PackedShorts.word(flags, at) * GATHER) >>> 56) << at;
    }
    Arrays.fill(flags, (byte) 0);
    return set;
  }

  /** Searches outwards from the smallest heap that last gave this value, as it often still does. */
  private boolean findTriple(int heap, int value) {
    int most = heap / 3;
    int hint = value < hints.length ? hints[value] : 0;
    for (int away = 0; hint + away <= most || hint - away > 0; away++) {
      if (tryFirst(heap, hint + away, value) || tryFirst(heap, hint - away - 1, value)) {
        return true;
      }
    }
    return false;
  }

  private boolean tryFirst(int heap, int first, int value) {
    if (first < 1 || 3 * first > heap) {
      return false;
    }
    int wanted = value ^ splits.value(first);
    for (int amount : triples) {
      long[] others = pairValues.get(Math.max(0, heap - amount - first));
      if (wanted >>> 6 < others.length && (others[wanted >>> 6] >>> wanted & 1) != 0) {
        addAll(others, splits.value(first), value >>> 6);
        hints[value] = first;
        return true;
      }
    }
    return false;
  }

  /** Sees each value of a set XOR a constant, from a word on. */
  private void addAll(long[] set, int constant, int fromWord) {
    for (int word = fromWord; word < seen.length; word++) {
      int source = word ^ (constant >>> 6);
      long bits = source < set.length && seen[word] != -1 ? set[source] : 0;
      for (int left = bits == 0 ? 0 : constant & 63; left != 0; left &= left - 1) {
        long low = LOW_HALVES[Integer.numberOfTrailingZeros(left)];
        int width = left & -left;
        bits = (bits & low) << width | (bits >>> width & low);
      }
      seen[word] |= bits;
    }
  }
}
