package dev.nimbus.family.heaps.sorted;

import dev.nimbus.core.space.MonotoneTuples;
import dev.nimbus.engine.prefix.walk.PrefixMoves;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Lists the moves that take any amounts from the heaps of a set. What leaves the last of those with
 * v tokens is an option whenever it had more, so all these options last.
 */
final class SortedBoxes implements PrefixMoves.Lister {
  private final MonotoneTuples tuples;

  /** By their last heap: the sets, without that heap. */
  private final long[][] boxes;

  /** By heap: each way to lower the earlier heaps, sorted, and end to end. */
  private final IntArrayList[] others;

  /** By heap, and for each size v: the origins of those ways with a heap of v among them. */
  private final long[][] origins;

  private final int[] ways;
  private final int[] lowered;
  private final int[] sorted;

  SortedBoxes(MonotoneTuples tuples, long[] sets) {
    this.tuples = tuples;
    int heaps = tuples.columns();
    boxes = new long[heaps][];
    Arrays.setAll(
        boxes,
        heap ->
            LongStream.of(sets)
                .filter(set -> set >>> heap == 1)
                .map(set -> set ^ 1L << heap)
                .toArray());
    others = Stream.generate(IntArrayList::new).limit(heaps).toArray(IntArrayList[]::new);
    origins = new long[heaps][0];
    ways = new int[heaps];
    lowered = new int[heaps];
    sorted = new int[heaps];
  }

  @Override
  public void list(int[] prefix, int heap, boolean resumes, PrefixMoves.Receiver out) {
    if (!resumes) {
      findOrigins(prefix, heap);
    }
    int size = prefix[heap];
    out.lastingOptions(
        tuples.first(heap, size),
        tuples.end(heap, size),
        0,
        origins[heap],
        resumes ? (size - 1) * ways[heap] : 0,
        size * ways[heap]);
  }

  @Override
  public void listRow(int[] prefix, PrefixMoves.Receiver out) {
    int last = prefix.length - 1;
    findOrigins(prefix, last);
    out.row(origins[last], ways[last]);
  }

  private void findOrigins(int[] prefix, int heap) {
    others[heap].clear();
    ways[heap] = 0;
    System.arraycopy(prefix, 0, lowered, 0, heap);
    for (long box : boxes[heap]) {
      if (!passesOverAnEqualHeap(prefix, box)) {
        lower(box, heap);
      }
    }
    int sizes = tuples.most(prefix, heap);
    origins[heap] = LongArrays.grow(origins[heap], sizes * ways[heap], 0);
    for (int way = 0; way < ways[heap]; way++) {
      insertEachSize(heap, way, sizes);
    }
  }

  /** By symmetry, the move on the earlier of two equal heaps has the same options. */
  private static boolean passesOverAnEqualHeap(int[] prefix, long box) {
    for (long firsts = box & ~(box << 1) & ~1L; firsts != 0; firsts &= firsts - 1) {
      int heap = Long.numberOfTrailingZeros(firsts);
      if (prefix[heap - 1] == prefix[heap]) {
        return true;
      }
    }
    return false;
  }

  private void lower(long box, int heaps) {
    if (box == 0) {
      System.arraycopy(lowered, 0, sorted, 0, heaps);
      IntArrays.unstableSort(sorted, 0, heaps);
      others[heaps].addElements(others[heaps].size(), sorted, 0, heaps);
      ways[heaps]++;
      return;
    }
    int heap = Long.numberOfTrailingZeros(box);
    int size = lowered[heap];
    while (--lowered[heap] >= 0) {
      lower(box & (box - 1), heaps);
    }
    lowered[heap] = size;
  }

  /** As the new heap grows it passes the others, each of which then moves up by one place. */
  private void insertEachSize(int heap, int way, int sizes) {
    int[] rest = others[heap].elements();
    long[] found = origins[heap];
    int step = ways[heap];
    long origin = 0;
    for (int place = 0; place < heap; place++) {
      origin += tuples.weights(place + 1)[rest[way * heap + place]];
    }
    for (int place = 0, size = 0; place <= heap; place++) {
      long[] weights = tuples.weights(place);
      int next = place < heap ? rest[way * heap + place] : sizes;
      for (; size < next; size++) {
        found[size * step + way] = origin + weights[size];
      }
      origin += place < heap ? weights[next] - tuples.weights(place + 1)[next] : 0;
    }
  }
}
