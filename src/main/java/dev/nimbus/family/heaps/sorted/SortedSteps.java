package dev.nimbus.family.heaps.sorted;

import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.prefix.walk.PrefixMoves;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Lists the moves that take one token from each heap of a set. Of equal heaps only the first are
 * lowered, which by symmetry loses no option, and keeps them sorted. Sets that agree on the first
 * heaps share the sum of those heaps' weights, as a node of a trie.
 */
final class SortedSteps implements PrefixMoves.Lister {
  private static final long NONE = Long.MIN_VALUE / 2;

  private final MonotoneTuples tuples;

  /** By heap: the nodes that end with it, each as its set and as its parent's place. */
  private final long[][] sets;

  private final int[][] parents;

  /** The origin that each node gives the prefix at hand, or a number near {@link #NONE}. */
  private final long[][] origins;

  /** By heap: the places of its nodes that are whole moves. */
  private final int[][] moves;

  private final long[] terms;

  SortedSteps(MonotoneTuples tuples, long[] steps) {
    this.tuples = tuples;

    int heaps = tuples.columns();
    sets = new long[heaps][];
    parents = new int[heaps][];
    origins = new long[heaps + 1][steps.length + 1];
    moves = new int[heaps][];
    terms = new long[steps.length + 1];
    for (int heap = 0; heap < heaps; heap++) {
      long bit = 1L << heap;
      long[] earlier = heap == 0 ? new long[1] : sets[heap - 1];
      long[] nodes =
          LongStream.of(steps)
              .filter(set -> set >>> Long.numberOfTrailingZeros(bit) != 0)
              .map(set -> set & (2 * bit - 1))
              .distinct()
              .sorted()
              .toArray();
      sets[heap] = nodes;
      parents[heap] =
          LongStream.of(nodes).mapToInt(set -> Arrays.binarySearch(earlier, set & ~bit)).toArray();
      moves[heap] =
          LongStream.of(steps)
              .filter(set -> Long.highestOneBit(set) == bit)
              .mapToInt(set -> Arrays.binarySearch(nodes, set))
              .toArray();
    }
  }

  @Override
  public void list(int[] prefix, int heap, boolean resumes, PrefixMoves.Receiver out) {
    int size = prefix[heap];
    long kept = tuples.weights(heap)[size];
    long lowered = size == 0 ? NONE : tuples.weights(heap)[size - 1];
    long loweredAlone = heap > 0 && prefix[heap - 1] == size ? NONE : lowered;
    long[] shorter = origins[heap];
    long[] own = origins[heap + 1];
    for (int node = 0; node < sets[heap].length; node++) {
      long set = sets[heap][node];
      long weight =
          (set >>> heap & 1) == 0 ? kept : (set << 1 >>> heap & 1) == 0 ? loweredAlone : lowered;
      own[node] = Math.max(NONE, shorter[parents[heap][node]] + weight);
    }
    long first = tuples.first(heap, size);
    long end = tuples.end(heap, size);
    int count = 0;
    for (int node : moves[heap]) {
      count = keep(own[node], count);
    }
    out.options(first, end, 0, terms, 0, count);
    if (heap == prefix.length - 2) {
      // The last heap's weight is its size. It may equal this heap only if both are lowered.
      out.options(first, end, -1, terms, 0, withLastHeap(heap, 1));
      out.options(first + 1, end, -1, terms, 0, withLastHeap(heap, 0));
    }
  }

  /** Its moves on the last heap were listed with the heap before. */
  @Override
  public void listRow(int[] prefix, PrefixMoves.Receiver out) {
    out.row(terms, 0);
  }

  /** Gathers the moves that lower the last heap, and take so much from the one before it. */
  private int withLastHeap(int before, int taken) {
    int count = 0;
    for (int node : moves[before + 1]) {
      if ((sets[before + 1][node] >>> before & 1) == taken) {
        count = keep(origins[before + 1][parents[before + 1][node]], count);
      }
    }
    return count;
  }

  private int keep(long origin, int count) {
    terms[count] = origin;
    return count + (int) ((NONE / 2 - origin) >>> 63);
  }
}
