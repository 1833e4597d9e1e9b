package dev.nimbus.family.heaps.sorted;

import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.prefix.walk.PrefixMoves;
import dev.nimbus.game.HeapGame;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Lists the moves that take one token from each heap of a set. Of equal heaps only the first are
 * lowered, which by symmetry loses no option, and keeps them sorted. Sets that agree on the first
 * heaps share the sum of those heaps' weights, as a node of a trie.
 */
final class SortedSteps implements PrefixMoves.Lister {
  /** The origin of what is no move. A sum with it stays negative. */
  private static final long NONE = Long.MIN_VALUE / HeapGame.MOST_HEAPS / 2;

  private final MonotoneTuples tuples;
  private final Nodes[] nodes;

  /** By heap, from 1: the origin that each of its nodes gives the prefix at hand. */
  private final long[][] origins;

  /** Among the nodes of the heap before the last: those that lower it, and the last one too. */
  private final int[] withBoth;

  /** And those that lower the last heap, but not that one. */
  private final int[] withLastAlone;

  /** The weight of a heap, by {@link Nodes#takes}. */
  private final long[] weights = new long[4];

  private final long[] terms;

  /**
   * The nodes that end with one heap.
   *
   * @param sets with a bit for each heap up to that one, ascending
   * @param takes of each: 2 if it lowers that heap, plus 1 if it lowers the one before
   * @param moves the nodes that are whole moves
   */
  private record Nodes(long[] sets, int[] parents, int[] takes, int[] moves) {
    static Nodes of(long[] steps, int heap, long[] earlier) {
      long bit = 1L << heap;
      long[] sets =
          LongStream.of(steps)
              .filter(set -> set >>> heap != 0)
              .map(set -> set & (2 * bit - 1))
              .distinct()
              .sorted()
              .toArray();
      return new Nodes(
          sets,
          LongStream.of(sets).mapToInt(set -> Arrays.binarySearch(earlier, set & ~bit)).toArray(),
          LongStream.of(sets)
              .mapToInt(set -> (int) (heap == 0 ? set << 1 : set >>> (heap - 1)))
              .toArray(),
          LongStream.of(steps)
              .filter(set -> set >>> heap == 1)
              .mapToInt(set -> Arrays.binarySearch(sets, set))
              .toArray());
    }

    int[] parentsOfMoves(int taking) {
      return IntStream.of(moves)
          .filter(node -> takes[node] == taking)
          .map(node -> parents[node])
          .toArray();
    }
  }

  SortedSteps(MonotoneTuples tuples, long[] steps) {
    this.tuples = tuples;
    nodes = new Nodes[tuples.columns()];
    for (int heap = 0; heap < nodes.length; heap++) {
      nodes[heap] = Nodes.of(steps, heap, heap == 0 ? new long[1] : nodes[heap - 1].sets);
    }
    withBoth = nodes[nodes.length - 1].parentsOfMoves(3);
    withLastAlone = nodes[nodes.length - 1].parentsOfMoves(2);
    origins = new long[nodes.length][steps.length + 1];
    terms = new long[steps.length + 1];
  }

  @Override
  public void list(int[] prefix, int heap, boolean resumes, PrefixMoves.Receiver out) {
    int size = prefix[heap];
    weights[0] = tuples.weights(heap)[size];
    weights[1] = weights[0];
    weights[3] = size == 0 ? NONE : tuples.weights(heap)[size - 1];
    weights[2] = heap > 0 && prefix[heap - 1] == size ? NONE : weights[3];
    Nodes level = nodes[heap];
    long[] shorter = origins[heap];
    long[] own = origins[heap + 1];
    for (int node = 0; node < level.takes.length; node++) {
      own[node] = shorter[level.parents[node]] + weights[level.takes[node]];
    }
    long first = tuples.first(heap, size);
    long end = tuples.end(heap, size);
    int count = gather(own, level.moves, 0, 0);
    if (heap == prefix.length - 2) {
      // The last heap's weight is its size. It may equal this heap only if both are lowered.
      out.options(first, end, 0, terms, 0, gather(own, withBoth, 1, count));
      out.options(first + 1, end, 0, terms, 0, gather(own, withLastAlone, 1, 0));
    } else {
      out.options(first, end, 0, terms, 0, count);
    }
  }

  /** Adds the origins of those nodes that are moves, less an amount, to so many terms. */
  private int gather(long[] own, int[] chosen, int less, int held) {
    int count = held;
    for (int node : chosen) {
      terms[count] = own[node] - less;
      count += (int) (~own[node] >>> 63);
    }
    return count;
  }

  /** Its moves on the last heap were listed with the heap before. */
  @Override
  public void listRow(int[] prefix, PrefixMoves.Receiver out) {
    out.row(terms, 0);
  }
}
