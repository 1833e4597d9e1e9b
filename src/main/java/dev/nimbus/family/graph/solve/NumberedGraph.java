package dev.nimbus.family.graph.solve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Words;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.family.graph.GraphGoal;
import dev.nimbus.family.graph.GraphSchema;
import dev.nimbus.family.graph.VertexValues;
import dev.nimbus.family.graph.traversal.ArrayAllocator;
import dev.nimbus.family.graph.traversal.Digraph;
import dev.nimbus.family.graph.traversal.NumberedEdges;
import dev.nimbus.table.commit.BlockWriter;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A graph whose vertices have their numbers, for the tasks that solve it.
 *
 * @param firsts the number of each block's first vertex, and then the number of them all
 */
record NumberedGraph(PendingTable pending, GraphGoal goal, GraphBlocks blocks, int[] firsts)
    implements Serializable {
  /** The kinds of message that hold a block's values. */
  static final String SOLVED = "solved";

  static final String AFTER_ROUNDS = "after-rounds";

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

  VertexValues values(String kind, int block) {
    return VertexValues.read(blocks.message(kind, block).read(0));
  }

  /** Leaves what rounds have found, and the edges that are still to be solved. */
  void handOver(int block, VertexValues values, boolean finished) {
    NumberedEdges rest =
        finished ? new NumberedEdges(0, new int[1], new int[0]) : piece(block).rest(values);
    blocks
        .message(AFTER_ROUNDS, block)
        .write(
            2,
            (section, out) -> {
              if (section == 0) {
                values.write(out);
              } else {
                rest.write(out);
              }
            });
  }

  static ArrayAllocator allocator() {
    return new ArrayAllocator(
        (Runtime.getRuntime().maxMemory() - RESERVED_BYTES) / 2, Cluster.localDirectory());
  }

  /** Solves the graph, or what rounds left of it, in this task. */
  void solve(boolean afterRounds) {
    Rounds.evict(blocks);
    Digraph graph = new Digraph(goal, vertices(), allocator());
    forEachBlock(
        block -> {
          if (afterRounds) {
            graph.add(NumberedEdges.read(blocks.message(AFTER_ROUNDS, block).read(1)));
            graph.know(firsts[block], values(AFTER_ROUNDS, block));
          } else {
            graph.add(piece(block));
          }
        });
    Optional<int[]> cycle = graph.solve();
    if (cycle.isPresent()) {
      throw refusal(names(cycle.get()));
    }
    forEachBlock(
        block -> {
          VertexValues values = graph.values(size(block), i -> firsts[block] + i);
          blocks.message(SOLVED, block).write(1, (section, out) -> values.write(out));
        });
  }

  /** All other cores wait for this task. More than two blocks at once might not fit its memory. */
  private void forEachBlock(IntConsumer work) {
    IntStream.range(0, 2)
        .parallel()
        .forEach(
            half ->
                IntStream.iterate(half, block -> block < blocks.count(), block -> block + 2)
                    .forEach(work));
  }

  /** Writes the vertices of a block, whose values are in this kind of message. */
  Receipt write(String kind, int block) {
    Rounds.evict(blocks);
    Ids unsorted = blocks.vertices(block);
    int[] order = unsorted.order();
    Ids vertices = unsorted.select(order);
    VertexValues values = values(kind, block).select(order);
    GraphSchema schema = new GraphSchema(goal, vertices.isText());
    try (BlockWriter writer = new BlockWriter(pending, schema.vertices(), block)) {
      writer.rows(schema.vertexPart(), schema.cells(vertices, values));
      writer.rows(Part.P_POSITIONS, List.of(GraphSchema.losses(vertices, values)));
      writer.count(schema.vertexTotals(values));
      return writer.finish(List.of());
    }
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

  private Failure refusal(Ids cycle) {
    boolean whole = cycle.size() <= LONGEST_PRINTED_CYCLE;
    String shown =
        IntStream.range(0, whole ? cycle.size() + 1 : 10)
            .mapToObj(step -> cycle.name(step % cycle.size()))
            .collect(Collectors.joining(" -> "));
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
        "play may never end, which %s counts as a draw; the graph has the cycle "
                .formatted(Setting.LOOPY)
            + shown);
  }
}
