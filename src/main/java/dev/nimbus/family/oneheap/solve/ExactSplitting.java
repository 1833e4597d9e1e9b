package dev.nimbus.family.oneheap.solve;

import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.family.oneheap.sequence.SparseSpace;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Values of a game that splits in two, each one exact as it is computed. It tries the splits with a
 * rare heap, and then others until the mex is common. With no sparse space that is all of them.
 */
final class ExactSplitting implements BatchedSequencer.Source {
  private static final int FIRST_STRIDE = 64;

  /** The splits of so many numbers of tokens are begun together, if each has many. */
  private static final int BLOCK = 256;

  private static final int MANY_SPLITS = 4 * BLOCK;

  /** The values of the splits of some number of tokens. Every digit that leaves as many uses it. */
  private static final class Row {
    int rest = -1;
    int tried;
    SparseSpace sparsity = SparseSpace.NONE;
    byte[] seen = {};
  }

  private final Digits digits;
  private final boolean takesAny;
  private final RareHeaps rare;
  private final Splits splits;
  private final LongUnaryOperator valueOf;
  private final Row[] rows;
  private final Row[] current;
  private final FarOptions far = new FarOptions();

  /** The first heaps of the block's splits that are not far, and how many rare heaps it knows. */
  private final LongArrayList near = new LongArrayList();

  private int listed;
  private int blockStart = -BLOCK;
  private SparseSpace blockSparsity = SparseSpace.NONE;
  private byte[] unsplit = {};

  ExactSplitting(TakeAndBreakGame game, ValueSequence sequence, RareHeaps rare) {
    this.rare = rare;
    digits = Digits.of(game);
    takesAny = game.takesAny();
    splits = new Splits(sequence);
    valueOf = heap -> splits.value((int) heap);
    rows = Stream.generate(Row::new).limit(digits.last() + 1L).toArray(Row[]::new);
    current = new Row[digits.pairs().length];
  }

  @Override
  public void fill(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      int heap = splits.size();
      int value = valueOf(heap);
      values[i] = value;
      splits.add(value);
      rare.note(heap, value);
    }
  }

  private int valueOf(int heap) {
    markUnsplit(heap);
    int count = 0;
    while (count < current.length && digits.pairs()[count] < heap) {
      current[count] = row(heap - digits.pairs()[count]);
      count++;
    }
    SparseSpace sparsity = rare.sparsity();
    int mex = mex(0, count);
    int stride = sparsity.isSparse() ? FIRST_STRIDE : heap;
    while (mex < unsplit.length && sparsity.isRare(mex, heap) && tryMore(count, stride)) {
      mex = mex(mex, count);
      stride += stride / 8;
    }
    return mex;
  }

  private void markUnsplit(int heap) {
    boolean grown = unsplit.length < splits.limit();
    if (grown) {
      unsplit = new byte[splits.limit()];
    } else if (!takesAny) {
      Arrays.fill(unsplit, (byte) 0);
    }
    for (int left = grown ? 0 : heap - 1; takesAny && left < heap; left++) {
      unsplit[splits.value(left)] = 1;
    }
    digits.markUnsplit(heap, valueOf, unsplit);
  }

  private Row row(int rest) {
    Row row = rows[rest % rows.length];
    if (row.seen.length < splits.limit()) {
      row.seen = new byte[splits.limit()];
    } else if (row.rest == rest && row.sparsity.equals(rare.sparsity())) {
      return row;
    }
    row.rest = rest;
    row.tried = 0;
    row.sparsity = rare.sparsity();
    if (!isInBlock(rest) && isWorthABlock(rest)) {
      beginBlock(rest);
    }
    if (isInBlock(rest)) {
      continueBlock(row);
    } else {
      Arrays.fill(row.seen, (byte) 0);
      splits.mark(rest, rare.heaps(), 0, digits.banned(rest), row.seen);
    }
    return row;
  }

  private boolean isInBlock(int rest) {
    return rest >= blockStart && rest < blockStart + BLOCK && blockSparsity.equals(rare.sparsity());
  }

  private boolean isWorthABlock(int rest) {
    return rest > blockStart
        && splits.limit() <= FarOptions.LARGEST_LIMIT
        && (rare.sparsity().isSparse() ? rare.heaps().size() : rest / 2) >= MANY_SPLITS;
  }

  /** A far split has two old heaps, which differ in size. */
  private void beginBlock(int rest) {
    blockStart = rest;
    blockSparsity = rare.sparsity();
    far.clear();
    near.clear();
    if (!blockSparsity.isSparse()) {
      IntStream.range(BLOCK, rest / 2).forEach(heap -> far.add(heap, splits.value(heap)));
    }
    for (listed = 0; listed < rare.heaps().size(); listed++) {
      int heap = (int) rare.heaps().getLong(listed);
      if (heap >= BLOCK && heap < rest && (2 * heap < rest || 2 * heap >= rest + BLOCK)) {
        far.add(heap, rare.value(listed));
      } else {
        near.add(heap);
      }
    }
    far.flagBlock(splits.packed(), rest, BLOCK, splits.limit());
  }

  private void continueBlock(Row row) {
    far.copy(row.rest - blockStart, row.seen);
    if (blockSparsity.isSparse()) {
      splits.mark(row.rest, near, 0, digits.banned(row.rest), row.seen);
      splits.mark(row.rest, rare.heaps(), listed, digits.banned(row.rest), row.seen);
    } else {
      splits.mark(row.rest, 1, BLOCK, row.seen);
      row.tried = blockStart / 2 - 1;
    }
  }

  private boolean tryMore(int count, int stride) {
    boolean more = false;
    for (int i = 0; i < count; i++) {
      Row row = current[i];
      int last = (int) Math.min(digits.half(row.rest), (long) row.tried + stride);
      splits.mark(row.rest, row.tried + 1, last + 1, row.seen);
      more |= last > row.tried;
      row.tried = last;
    }
    return more;
  }

  private int mex(int from, int count) {
    for (int at = from & -Long.BYTES; at < unsplit.length; at += Long.BYTES) {
      long flags = PackedShorts.word(unsplit, at);
      for (int i = 0; i < count; i++) {
        flags |= PackedShorts.word(current[i].seen, at);
      }
      if (flags != PackedShorts.ALL_SET) {
        return at + PackedShorts.firstUnset(flags);
      }
    }
    return unsplit.length;
  }
}
