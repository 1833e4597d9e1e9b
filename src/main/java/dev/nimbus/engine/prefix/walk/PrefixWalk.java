package dev.nimbus.engine.prefix.walk;

import dev.nimbus.core.space.MonotoneTuples;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.IntFunction;

/**
 * Solves all the positions that begin with one prefix, which are a <i>group</i>, in table order. At
 * each longer prefix it shows the options that change its last column to all the positions below.
 * Those that last are gathered in slots of their own, and handed on as that column grows.
 */
public final class PrefixWalk implements PrefixMoves.Receiver {
  private final MonotoneTuples tuples;
  private final PrefixMoves.Lister lister;
  private final StretchFold fold;
  private final int depth;

  private final int[] prefix;

  /** For each column: the slot of offset 0 for its lasting options, and the end of those in use. */
  private final int[] lastingSlots;

  private final long[] lastingEnds;

  /** The index that has slot 0, and then the column, the origin and the offsets at hand. */
  private long start;

  private int column;
  private long origin;
  private long first;
  private long end;

  /** A group is all that begin with a prefix of {@code depth} columns. */
  public PrefixWalk(
      MonotoneTuples tuples, PrefixMoves moves, int depth, IntFunction<StretchFold> withSlots) {
    this.tuples = tuples;
    this.depth = depth;
    lister = moves.lister(tuples);

    prefix = new int[tuples.columns()];
    lastingEnds = new long[prefix.length];
    lastingSlots = new int[prefix.length];
    int slots = Math.toIntExact(tuples.span(depth));
    for (int later = depth; later < prefix.length - 1; later++) {
      lastingSlots[later] = slots;
      slots += (int) tuples.span(later + 1);
    }
    fold = withSlots.apply(slots);
  }

  /** The groups whose prefixes have a smaller sum must be solved. */
  public void solve(int[] group) {
    System.arraycopy(group, 0, prefix, 0, depth);
    fold.run(this::walk);
  }

  private void walk() {
    long whole = tuples.origin(prefix, depth);
    first = tuples.first(depth - 1, prefix[depth - 1]);
    end = tuples.end(depth - 1, prefix[depth - 1]);
    start = whole + first;
    fold.clear(0, (int) (end - first));
    origin = whole;
    for (column = 0; column < depth; column++) {
      lister.list(prefix, column, false, this);
    }
    finish(depth - 1);
  }

  /** Goes on from a prefix whose own options have been shown. */
  private void finish(int at) {
    if (prefix[at] == 0 && !tuples.ascends()) {
      // Nothing can be taken from the columns that descend from 0.
      row(LongArrays.EMPTY_ARRAY, 0);
    } else if (at == prefix.length - 2) {
      lister.listRow(prefix, this);
    } else {
      extend(at + 1, origin);
    }
  }

  /** The offset of a last column is its number. */
  @Override
  public void row(long[] indexes, int ways) {
    fold.conclude(
        (int) (origin + first - start),
        (int) (end - first),
        origin + first,
        indexes,
        (int) first * ways,
        ways);
  }

  private void extend(int at, long shorter) {
    long[] weights = tuples.weights(at);
    int least = tuples.least(prefix, at);
    int most = tuples.most(prefix, at);
    lastingEnds[at] = 0;
    for (int number = least; number <= most; number++) {
      long own = shorter + weights[number];
      long from = tuples.first(at, number);
      long to = tuples.end(at, number);
      prefix[at] = number;
      column = at;
      origin = own;
      first = from;
      end = to;
      lister.list(prefix, at, number > least, this);
      if (lastingEnds[at] > from) {
        fold.merge(
            (int) (own + from - start),
            (int) (lastingEnds[at] - from),
            lastingSlots[at] + (int) from);
      }
      finish(at);
    }
  }

  @Override
  public void options(long firstOffset, long endOffset, long base, long[] terms, int from, int to) {
    if (column < depth - 1) {
      showToGroup(firstOffset, endOffset, base, terms, from, to);
    } else {
      fold.add(
          (int) (origin + firstOffset - start),
          (int) (endOffset - firstOffset),
          base + firstOffset,
          terms,
          from,
          to);
    }
  }

  /** These offsets are of more columns than follow the group's prefix, and it has only some. */
  private void showToGroup(
      long firstOffset, long endOffset, long base, long[] terms, int from, int to) {
    long groupOffset = start - tuples.origin(prefix, column + 1);
    long least = Math.max(firstOffset, groupOffset);
    long count = Math.min(endOffset, groupOffset + end - first) - least;
    if (count > 0) {
      fold.add((int) (least - groupOffset), (int) count, base + least, terms, from, to);
    }
  }

  @Override
  public void lastingOptions(
      long firstOffset, long endOffset, long base, long[] terms, int from, int to) {
    if (column < depth) {
      options(firstOffset, endOffset, base, terms, from, to);
      return;
    }
    long unused = Math.max(lastingEnds[column], first);
    if (endOffset > unused) {
      fold.clear(lastingSlots[column] + (int) unused, (int) (endOffset - unused));
      lastingEnds[column] = endOffset;
    }
    fold.add(
        lastingSlots[column] + (int) firstOffset,
        (int) (endOffset - firstOffset),
        base + firstOffset,
        terms,
        from,
        to);
  }
}
