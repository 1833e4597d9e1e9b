package dev.nimbus.engine.layers;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Memory;
import dev.nimbus.core.MexRule;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.CheckedOptions;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.SmallerTable;
import dev.nimbus.engine.spark.ProcessCache;
import dev.nimbus.game.Options;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.longs.LongComparators;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.commons.collections4.map.LRUMap;

/**
 * Gives the positions of a chunk the mex of their options (Sprague 1935, Grundy 1939), from the
 * lowest rank up. Options are listed in batches and looked up one chunk at a time, so no more than
 * a few chunks are ever held.
 */
final class LayerKernel implements Options {
  private static final int CHUNKS_A_BATCH = 8;

  private final Workspace work;
  private final Problem problem;
  private final List<Layers.Chunk> chunks;
  private final Directory directory;
  private final int own;
  private final long[] scratch;
  private final PositionList positions;

  /** The parts of the options of a batch. Most options have one. */
  private final PositionList parts;

  private final BitSet continued = new BitSet();
  private final Int2ObjectMap<IntArrayList> partsByChunk = new Int2ObjectOpenHashMap<>();

  /** For each part, its values. In this chunk it has none yet, but the complement of its index. */
  private Values partValues;

  /** A chunk that is ready for look-ups. */
  private record Held(SolvedChunk chunk, PositionMap map) {}

  /** The chunks that this process used last, by their files. */
  private record Recent(Map<String, Held> chunks) {}

  /** {@code own} counts through all the chunks of the layers. */
  LayerKernel(Workspace work, Layers layers, int own) {
    this.work = work;
    this.own = own;
    problem = work.problem();
    chunks = layers.chunks();
    directory = new Directory(layers.steps());
    scratch = new long[work.columns()];
    positions = new PositionList(work.columns());
    parts = new PositionList(work.columns());
    partValues = Values.of(problem.goal(), 0);
  }

  /** Writes the solved chunk, and returns its blocks. */
  long[] solve(ToLongFunction<long[]> blockOf) {
    int size = positions.read(work.file(chunks.get(own).file()).read(0));
    Values values = Values.of(problem.goal(), size);
    Held held = new Held(SolvedChunk.of(positions, values), new PositionMap(positions, scratch));
    BitSet known = SmallerTable.copy(problem, positions::get, values);
    CheckedOptions lister =
        new CheckedOptions(problem.game(), problem.space(), work.mostOptions(), this);
    long[] position = new long[scratch.length];
    IntArrayList ends = new IntArrayList();
    for (int next = size - 1; next >= 0; ) {
      int first = next;
      for (; next >= 0 && parts.size() < CHUNKS_A_BATCH * work.capacity(); next--) {
        if (!known.get(next)) {
          lister.list(positions.get(next, position));
        }
        ends.add(parts.size());
      }
      lookUp(held);
      conclude(first, ends, known, values);
      ends.clear();
      parts.clear();
      continued.clear();
    }
    String name = chunks.get(own).solvedFile();
    recent().put(name, held);
    return held.chunk().write(work.file(name), blockOf, scratch);
  }

  @Override
  public void add(long... option) {
    int chunk = directory.chunkOf(problem.game().rank(option), option);
    partsByChunk.computeIfAbsent(chunk, unused -> new IntArrayList()).add(parts.size());
    parts.add(option);
  }

  @Override
  public void addPart(long... part) {
    continued.set(parts.size());
    add(part);
  }

  private void lookUp(Held home) {
    if (partValues.rows() < parts.size()) {
      partValues = Values.of(problem.goal(), parts.size());
    }
    for (Int2ObjectMap.Entry<IntArrayList> asked : partsByChunk.int2ObjectEntrySet()) {
      boolean isOwn = asked.getIntKey() == own;
      Held held = isOwn ? home : held(chunks.get(asked.getIntKey()).solvedFile());
      for (int at = 0; at < asked.getValue().size(); at++) {
        int part = asked.getValue().getInt(at);
        int index = held.map().indexOf(parts.get(part, scratch));
        if (index == PositionMap.ABSENT) {
          throw Failure.brokenRules(
              problem.game().spec(),
              "one call lists the option %s, and another does not"
                  .formatted(problem.space().format(scratch)));
        }
        if (isOwn) {
          partValues.grundy()[part] = ~index;
        } else {
          partValues.set(part, held.chunk(), index);
        }
      }
    }
    partsByChunk.clear();
  }

  private Map<String, Held> recent() {
    int most = (int) (Memory.CHUNK_CACHE.bytes() / (work.capacity() * (8L * scratch.length + 64)));
    return ProcessCache.get(
            work.pending().messages(),
            Recent.class,
            () ->
                new Recent(
                    Collections.synchronizedMap(
                        new LRUMap<>(Math.max(2, Math.min(most, 1 << 10)), 2))))
        .chunks();
  }

  private Held held(String name) {
    Held held = recent().get(name);
    if (held == null) {
      SolvedChunk chunk = SolvedChunk.read(work, name);
      held = new Held(chunk, new PositionMap(chunk.positions(), scratch));
      recent().put(name, held);
    }
    return held;
  }

  /**
   * The batch has the positions from {@code first} down, and {@code ends} where their parts end.
   */
  private void conclude(int first, IntArrayList ends, BitSet known, Values values) {
    MexRule rule = new MexRule(problem.goal());
    for (int done = 0, part = 0; done < ends.size(); done++) {
      for (; part < ends.getInt(done); part++) {
        int home = (int) ~partValues.grundy(part);
        Values source = home < 0 ? partValues : values;
        int row = home < 0 ? part : home;
        if (continued.get(part)) {
          rule.part(source.grundy(row));
        } else {
          rule.option(source, row);
        }
      }
      int index = first - done;
      if (!known.get(index)) {
        problem.addOutrightWin(positions.get(index, scratch), rule);
        values.set(index, rule.conclude(), 0);
      }
    }
  }

  /** Finds the chunk of a position: its step by its rank, and then its range. */
  private static final class Directory {
    private final long[] lowestRanks;
    private final int[] firstChunks;
    private final List<ToLongFunction<long[]>> ranges;
    private int step;

    Directory(List<Layers.Step> steps) {
      lowestRanks = steps.stream().mapToLong(Layers.Step::lowestRank).toArray();
      ranges = steps.stream().map(each -> each.ranges().locator()).toList();
      firstChunks = new int[steps.size()];
      for (int later = 1; later < firstChunks.length; later++) {
        firstChunks[later] = firstChunks[later - 1] + steps.get(later - 1).chunks().size();
      }
    }

    int chunkOf(long rank, long[] position) {
      if (rank < lowestRanks[step] || (step > 0 && rank >= lowestRanks[step - 1])) {
        int found = LongArrays.binarySearch(lowestRanks, rank, LongComparators.OPPOSITE_COMPARATOR);
        step = Math.min(found < 0 ? -found - 1 : found, lowestRanks.length - 1);
      }
      return firstChunks[step] + (int) ranges.get(step).applyAsLong(position);
    }
  }
}
