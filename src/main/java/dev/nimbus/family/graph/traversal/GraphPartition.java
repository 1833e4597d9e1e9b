package dev.nimbus.family.graph.traversal;

import dev.nimbus.core.Goal;
import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.core.storage.SectionWriter;
import dev.nimbus.family.graph.space.VertexValues;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One partition of a graph that is solved in rounds. It holds its own vertices with their edges,
 * and the vertices that those lead to, whose values come as news from other partitions.
 */
public final class GraphPartition {
  private final int first;
  private final int end;
  private final VertexSubset held;
  private final Digraph graph;
  private final Retrograde retrograde;

  /** What to add to the number of an own vertex, to find it in {@code graph}. */
  private final int shift;

  /** The own vertices that the last round solved, counted from the first. */
  private final IntArrayList fresh = new IntArrayList();

  private boolean begun;

  /**
   * @param first the number of its first vertex, as {@code end} is that after its last
   * @param pieces gives its blocks in order, and is asked twice
   */
  public GraphPartition(
      Goal goal,
      int vertices,
      int first,
      int end,
      Supplier<Stream<NumberedEdges>> pieces,
      ArrayAllocator allocator) {
    this.first = first;
    this.end = end;
    held = new VertexSubset(vertices, allocator);
    IntStream.range(first, end).forEach(held::add);
    pieces.get().forEach(piece -> IntStream.of(piece.targets()).forEach(held::add));
    graph = new Digraph(goal, held.count(), allocator);
    shift = held.number(first) - first;
    pieces.get().forEachOrdered(this::add);

    retrograde = new Retrograde(graph, allocator);
  }

  private void add(NumberedEdges piece) {
    int[] targets = IntStream.of(piece.targets()).map(held::number).toArray();
    graph.add(new NumberedEdges(piece.first() + shift, piece.bounds(), targets));
  }

  /** The vertices of another partition's range that this one must hear of. */
  public BitSet wanted(int from, int to) {
    return held.within(from, to);
  }

  /** Takes what {@link #tell} wrote in another partition. */
  public void hear(SectionReader news) {
    int[] numbers = news.ints();
    VertexValues values = VertexValues.read(news);
    for (int i = 0; i < numbers.length; i++) {
      int vertex = held.number(numbers[i]);
      graph.set(vertex, values.grundy()[i], values.layer()[i], values.remoteness()[i]);
      retrograde.announce(vertex);
    }
  }

  /**
   * Goes as far as it can, and returns how many vertices that solved. A loopy graph goes one move a
   * round, or news of a quicker win could come too late.
   */
  public int advance() {
    int seen = retrograde.announced();
    if (!begun) {
      retrograde.begin(first + shift, end + shift);
    }
    if (!graph.goal().loopy()) {
      retrograde.drain();
    } else if (begun) {
      retrograde.step();
    }
    begun = true;
    fresh.clear();
    while (seen < retrograde.announced()) {
      fresh.add(retrograde.announcement(seen++) - shift - first);
    }
    return fresh.size();
  }

  /** Writes the values of the last round that another partition wanted. */
  public void tell(BitSet wanted, SectionWriter news) {
    int[] numbers = fresh.intStream().filter(wanted::get).map(own -> first + own).toArray();
    news.ints(numbers);
    graph.values(numbers.length, i -> numbers[i] + shift).write(news);
  }

  public VertexValues values(int from, int count) {
    return graph.values(count, i -> from + shift + i);
  }
}
