package dev.nimbus.family.graph.solve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Cores;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.Memory;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Words;
import dev.nimbus.core.storage.SectionReader;
import dev.nimbus.core.storage.SectionWriter;
import dev.nimbus.engine.spark.TaskProcess;
import dev.nimbus.family.graph.space.GraphSchema;
import dev.nimbus.family.graph.space.VertexValues;
import dev.nimbus.family.graph.traversal.ArrayAllocator;
import dev.nimbus.family.graph.traversal.Digraph;
import dev.nimbus.family.graph.traversal.NumberedEdges;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.format.Ids;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A graph whose vertices have their numbers, for the tasks that solve it.
 *
 * @param firsts the number of each block's first vertex, and then the number of them all
 */
record NumberedGraph(PendingTable pending, Goal goal, GraphBlocks blocks, int[] firsts)
    implements Serializable {
  /** The kinds of message: a block's values, and the values and edges that rounds left. */
  private static final String SOLVED = "solved";

  private static final String PARTIAL = "partial";
  private static final String REST = "rest";

  private static final int LONGEST_PRINTED_CYCLE = 1000;

  /** Spark, and the blocks that pass through, need the rest of the heap. */
  private static final long RESERVED_BYTES = 200L << 20;

  int vertices() {
    return firsts[blocks.count()];
  }

  int size(int block) {
    return firsts[block + 1] - firsts[block];
  }

  NumberedEdges piece(int block) {
    return blocks.piece(block, firsts);
  }

  private void send(String kind, int block, Consumer<SectionWriter> content) {
    blocks.message(kind, block).write(1, (section, out) -> content.accept(out));
  }

  private SectionReader received(String kind, int block) {
    return blocks.message(kind, block).read(0);
  }

  /** Leaves what rounds have found, and the edges that are still to be solved. */
  void handOver(int block, VertexValues values, boolean finished) {
    send(finished ? SOLVED : PARTIAL, block, values::write);
    if (!finished) {
      send(REST, block, piece(block).rest(values)::write);
    }
  }

  static ArrayAllocator allocator() {
    return new ArrayAllocator(
        Memory.GRAPH_ARRAYS.bytesBeside(RESERVED_BYTES), TaskProcess.localDirectory());
  }

  /** Solves the graph, or what rounds left of it, in this task. */
  void solve(boolean afterRounds) {
    Rounds.evict(blocks);
    Digraph graph = new Digraph(goal, vertices(), allocator());
    forEachBlock(
        block -> {
          if (afterRounds) {
            graph.add(NumberedEdges.read(received(REST, block)));
            graph.know(firsts[block], VertexValues.read(received(PARTIAL, block)));
          } else {
            graph.add(piece(block));
          }
        });
    Optional<int[]> cycle = graph.solve();
    if (cycle.isPresent()) {
      throw refusal(pending, names(cycle.get()));
    }
    forEachBlock(
        block -> send(SOLVED, block, graph.values(size(block), i -> firsts[block] + i)::write));
  }

  /** All other cores wait for this task. More than two blocks at once might not fit its memory. */
  private void forEachBlock(IntConsumer work) {
    Cores.run(
        IntStream.range(0, 2),
        halves ->
            halves.forEach(
                half ->
                    IntStream.iterate(half, block -> block < blocks.count(), block -> block + 2)
                        .forEach(work)));
  }

  /** Writes the vertices of a block, once they are solved. */
  Receipt write(int block) {
    Rounds.evict(blocks);
    Ids unsorted = blocks.vertices(block);
    int[] order = unsorted.order();
    Ids vertices = unsorted.select(order);
    VertexValues values = VertexValues.read(received(SOLVED, block)).select(order);
    return new GraphFiles(pending, new GraphSchema(goal, vertices.isText()))
        .vertices(block, vertices, values);
  }

  private Ids names(int[] cycle) {
    int[] ascending = IntStream.of(cycle).sorted().toArray();
    Ids names = new Ids(blocks.vertices(0).isText(), cycle.length);
    for (int block = 0; names.size() < cycle.length; block++) {
      Ids ids = ascending[names.size()] < firsts[block + 1] ? blocks.vertices(block) : names;
      while (names.size() < cycle.length && ascending[names.size()] < firsts[block + 1]) {
        names.add(ids, ascending[names.size()] - firsts[block]);
      }
    }
    return names.select(
        IntStream.of(cycle).map(vertex -> Arrays.binarySearch(ascending, vertex)).toArray());
  }

  static Failure refusal(PendingTable pending, Ids cycle) {
    boolean whole = cycle.size() <= LONGEST_PRINTED_CYCLE;
    String shown =
        IntStream.range(0, whole ? cycle.size() + 1 : 10)
            .mapToObj(step -> cycle.name(step % cycle.size()))
            .collect(joining(" -> "));
    if (!whole) {
      String all =
          IntStream.range(0, cycle.size())
              .mapToObj(step -> Words.printable(cycle.name(step)) + "\n")
              .collect(joining());
      pending.folder().write(PendingTable.EVIDENCE, all.getBytes(UTF_8));
      shown +=
          " -> ... (all its %,d vertices are in %s)"
              .formatted(cycle.size(), pending.folder().path(PendingTable.EVIDENCE));
    }
    return Failure.refused(
        "play may never end, which %s counts as a draw; the graph has the cycle %s"
            .formatted(Setting.LOOPY, shown));
  }
}
