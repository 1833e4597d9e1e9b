package dev.nimbus.family.oneheap.solve;

import dev.nimbus.core.Cores;
import dev.nimbus.core.Measure;
import dev.nimbus.core.MexRule;
import dev.nimbus.core.simd.Loops;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Values or remoteness of a subtraction game with endlessly many amounts. Each heap has a bitset of
 * its options' numbers, which vector instructions fill for several heaps at once. An amount that is
 * longer than a block leads from all its heaps to earlier ones, so all cores share those amounts.
 *
 * <p>Numbers are held in bytes, and the rare heap whose number may need more is settled by its list
 * of options.
 */
final class SubtractionKernel implements BatchedSequencer.Source {
  private static final int BLOCK = 4096;

  /** The heaps that take the shorter amounts together. */
  private static final int BATCH = 16;

  /** A core takes so many heaps at a time, and so many amounts, whose options stay in its cache. */
  private static final int SHARE = 512;

  private static final int AMOUNTS = 64;

  /** Stands for itself and for every larger number. */
  private static final int LARGE = 255;

  private final SubtractionGame game;
  private final SequenceSpec spec;

  /** The amounts so far, each with a minus sign. */
  private final LongArrayList steps = new LongArrayList();

  /** Every number, for the heaps that are settled by their lists. */
  private final IntArrayList whole = new IntArrayList();

  private final long[][] sets = new long[4][BLOCK + BATCH];
  private final MexRule rule;
  private long[] bytes = new long[BLOCK];

  /** The loops that it calls keep no state, so all cores share them. */
  private Loops loops = Loops.SCALAR;

  private long greatest;
  private long size;

  /** The first heap of the block, and the indexes of the amounts that are far from it. */
  private long start = -BLOCK;

  private int firstFar;
  private int endFar;

  /** The same for the batch, which has taken all amounts but these first and these last. */
  private int firstBatched;

  private int endBatched;

  SubtractionKernel(SubtractionGame game, SequenceSpec spec, ValueSequence sequence) {
    this.game = game;
    this.spec = spec;
    rule = new MexRule(spec.goal());
    for (long heap = 0; heap < sequence.size(); heap++) {
      append(sequence.get(heap));
    }
  }

  private void append(long number) {
    bytes = LongArrays.grow(bytes, (int) (size >>> 3) + 3);
    bytes[(int) (size >>> 3)] |= Math.min(number, LARGE) << (size << 3);
    whole.add(Math.toIntExact(number));
    greatest = Math.max(greatest, number);
    size++;
  }

  private int stored(long heap) {
    return (int) (bytes[(int) (heap >>> 3)] >>> (heap << 3)) & LARGE;
  }

  @Override
  public void fill(long[] numbers, int count) {
    for (int i = 0; i < count; i++) {
      if (size >= start + BLOCK) {
        beginBlock();
      }
      int slot = (int) (size - start);
      if (slot % BATCH == 0) {
        firstBatched = amountsBelow(BATCH, 0);
        endBatched = amountsBelow(size + 1, Math.max(endBatched, endFar));
        add(slot, BATCH, firstBatched, Math.min(firstFar, endBatched));
        add(slot, BATCH, Math.max(firstFar, endFar), endBatched);
      }
      addToOne(slot, 0, firstBatched);
      addToOne(slot, endBatched, steps.size());
      long number = spec.measure() == Measure.REMOTENESS ? remoteness(slot) : value(slot);
      numbers[i] = number < LARGE ? number : listed();
      append(numbers[i]);
    }
  }

  private int amountsBelow(long bound, int atLeast) {
    int count = atLeast;
    while (count < steps.size() && -steps.getLong(count) < bound) {
      count++;
    }
    return count;
  }

  private void beginBlock() {
    start = size;
    while (game.amount(steps.size()) < start + BLOCK) {
      steps.add(-game.amount(steps.size()));
    }
    firstFar = amountsBelow(BLOCK, firstFar);
    endFar = amountsBelow(start + 1, endFar);
    Loops.expect(start * endFar * Long.BYTES);
    loops = Loops.current();
    Stream.of(sets).forEach(words -> Arrays.fill(words, 0));
    Cores.run(
        IntStream.range(0, endFar - firstFar > AMOUNTS ? BLOCK / SHARE : 1),
        shares -> shares.forEach(this::addFar));
  }

  private void addFar(int share) {
    int heaps = endFar - firstFar > AMOUNTS ? SHARE : BLOCK;
    for (int from = firstFar; from < endFar; from += AMOUNTS) {
      add(share * SHARE, heaps, from, Math.min(from + AMOUNTS, endFar));
    }
  }

  private void add(int slot, int heaps, int from, int to) {
    if (from >= to) {
      return;
    }
    if (greatest < 2 * Long.SIZE) {
      loops.addBytesToSets(
          bytes, start + slot, steps.elements(), from, to, sets[0], sets[1], slot, heaps);
    } else {
      loops.addBytesToSets(bytes, start + slot, steps.elements(), from, to, sets, slot, heaps);
    }
  }

  private void addToOne(int slot, int from, int to) {
    long[] all = steps.elements();
    for (int at = from; at < to && size + all[at] >= 0; at++) {
      int number = stored(size + all[at]);
      sets[number >>> 6][slot] |= 1L << number;
    }
  }

  private int value(int slot) {
    int mex = 0;
    for (int word = 0; word < sets.length; word++) {
      mex += mex == word * Long.SIZE ? Long.numberOfTrailingZeros(~sets[word][slot]) : 0;
    }
    return spec.misere() && size < game.amount(0) ? 1 : mex;
  }

  /** The parity of an option's remoteness tells whether it loses. */
  private int remoteness(int slot) {
    int longest = 0;
    for (int word = 0; word < sets.length; word++) {
      long set = sets[word][slot];
      long losses = set & 0x5555555555555555L << (spec.misere() ? 1 : 0);
      if (losses != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(losses) + 1;
      }
      longest = set == 0 ? longest : (word + 1) * Long.SIZE - Long.numberOfLeadingZeros(set);
    }
    return longest;
  }

  private long listed() {
    boolean ofRemoteness = spec.measure() == Measure.REMOTENESS;
    for (int at = 0; at < steps.size() && size + steps.getLong(at) >= 0; at++) {
      long number = whole.getInt((int) (size + steps.getLong(at)));
      rule.option(ofRemoteness ? (number & 1) ^ (spec.misere() ? 1 : 0) : number, number);
    }
    return rule.conclude().get(ofRemoteness ? 1 : 0, 0);
  }
}
