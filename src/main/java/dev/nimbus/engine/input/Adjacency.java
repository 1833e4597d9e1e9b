package dev.nimbus.engine.input;

import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.core.storage.SectionWriter;
import dev.nimbus.table.format.Ids;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.BiConsumer;

/** Edges, grouped by where they start. A source with no edges is a vertex all the same. */
public final class Adjacency {
  private static final int AHEAD = 128;

  private final Ids sources;
  private final Ids targets;

  /** Where the targets of each source begin. */
  private int[] starts;

  /** Only keeps the compiler from dropping the reads of {@link #warm}. */
  @SuppressWarnings("UnusedVariable")
  private long warmth;

  public Adjacency(boolean text, int sources, int edges) {
    this(new Ids(text, sources), new int[sources], new Ids(text, edges));
  }

  public Adjacency(Ids sources, int[] starts, Ids targets) {
    this.sources = sources;
    this.starts = starts;
    this.targets = targets;
  }

  public Ids sources() {
    return sources;
  }

  /** What is added here belongs to the last source. */
  public Ids targets() {
    return targets;
  }

  public int start(int source) {
    return source == sources.size() ? targets.size() : starts[source];
  }

  /** Visits the edges by the names of their ends, which is slow. */
  void forEachEdge(BiConsumer<String, String> edge) {
    for (int source = 0; source < sources.size(); source++) {
      String name = sources.name(source);
      for (int target = start(source); target < start(source + 1); target++) {
        edge.accept(name, targets.name(target));
      }
    }
  }

  /** Roughly the memory that it takes, in longs. */
  public long words() {
    return words(0, sources.size());
  }

  public long words(int from, int to) {
    return sources.words(from, to) + targets.words(start(from), start(to));
  }

  /** Makes a vertex the last source, unless it is that already. */
  public void source(Ids ids, int index) {
    if (sources.size() == 0 || !sources.same(sources.size() - 1, ids, index)) {
      begin();
      sources.add(ids, index);
    }
  }

  public void source(long number) {
    if (sources.size() == 0 || sources.key(sources.size() - 1) != number) {
      begin();
      sources.add(number);
    }
  }

  private void begin() {
    if (sources.size() == starts.length) {
      starts = IntArrays.grow(starts, starts.length + 1);
    }
    starts[sources.size()] = targets.size();
  }

  public void reserve(int sourceCount, int edges) {
    starts = IntArrays.ensureCapacity(starts, sourceCount);
    sources.reserve(sourceCount);
    targets.reserve(edges);
  }

  public void clear() {
    sources.truncate(0);
    targets.truncate(0);
  }

  /** Adds the sources of a sorted list whose keys lie in a range, both ends included. */
  public void addAll(Adjacency sorted, long firstKey, long lastKey) {
    int from = 0;
    int to = sorted.sources.size();
    while (from < to && sorted.sources.key(from) < firstKey) {
      from++;
    }
    while (from < to && sorted.sources.key(to - 1) > lastKey) {
      to--;
    }
    starts = IntArrays.grow(starts, sources.size() + to - from);
    for (int source = from; source < to; source++) {
      starts[sources.size() + source - from] =
          targets.size() + sorted.starts[source] - sorted.starts[from];
    }
    sources.addAll(sorted.sources, from, to);
    targets.addAll(sorted.targets, sorted.start(from), sorted.start(to));
  }

  /**
   * The same graph with its sources in order, and the targets of each in order, with no repeats.
   */
  public Adjacency sorted() {
    int[] order = sources.order();
    Adjacency sorted = new Adjacency(sources.isText(), sources.size(), targets.size());
    for (int i = 0; i < order.length; i++) {
      if (i % AHEAD == 0) {
        warm(order, i);
      }
      sorted.source(sources, order[i]);
      sorted.targets.addAll(targets, start(order[i]), start(order[i] + 1));
      if (i + 1 == order.length || !sources.same(order[i], sources, order[i + 1])) {
        sorted.targets.sortDistinct(sorted.starts[sorted.sources.size() - 1]);
      }
    }
    return sorted;
  }

  /** As {@link #sorted}, for sources that are in order and distinct. This one is then spoilt. */
  public Adjacency withSortedTargets() {
    if (sources.isText()) {
      return sorted();
    }
    int size = 0;
    for (int source = 0; source < sources.size(); source++) {
      int from = starts[source];
      starts[source] = size;
      size = targets.moveSortedDistinct(from, start(source + 1), size);
    }
    targets.truncate(size);
    return this;
  }

  /** Reads what the next sources will need in a tight loop, so that the cache misses overlap. */
  private void warm(int[] order, int from) {
    int to = Math.min(from + AHEAD, order.length);
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += sources.key(order[i]) + starts[order[i]];
    }
    for (int i = from; i < to && targets.size() > 0; i++) {
      sum +=
          targets.key(Math.min(starts[order[i]], targets.size() - 1))
              + targets.key(Math.max(start(order[i] + 1) - 1, 0));
    }
    warmth += sum;
  }

  /** Where the targets of each source begin, and then where the last ones end. */
  public int[] bounds() {
    int[] bounds = Arrays.copyOf(starts, sources.size() + 1);
    bounds[sources.size()] = targets.size();
    return bounds;
  }

  /** Writes some neighbouring sources, with their edges. */
  public void write(int from, int to, SectionWriter out) {
    sources.write(from, to, out);
    out.ints(starts, from, to);
    targets.write(start(from), start(to), out);
  }

  public static Adjacency read(SectionReader in) {
    return new Adjacency(Ids.read(in), Ids.fromZero(in.ints()), Ids.read(in));
  }
}
