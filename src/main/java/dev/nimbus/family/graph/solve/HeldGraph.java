package dev.nimbus.family.graph.solve;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.core.simd.Loops;
import dev.nimbus.engine.input.Adjacency;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.family.graph.space.GraphSchema;
import dev.nimbus.family.graph.traversal.Digraph;
import dev.nimbus.family.graph.traversal.NumberedEdges;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.KeyRanges;
import dev.nimbus.table.format.Manifest;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * A graph that is whole in this process. One thread solves it, while the others store its edges.
 */
record HeldGraph(Ids vertices, NumberedEdges edges) {

  /** The vertices in the order of their ids, and where each block begins in that. */
  private record Blocks(int[] order, int[] firsts, KeyRanges ranges) {
    int[] of(long block) {
      return Arrays.copyOfRange(order, firsts[(int) block], firsts[(int) block + 1]);
    }
  }

  Manifest write(PendingTable pending, Goal goal, long blockWords, Tasks threads, Lease lease) {
    Loops.expect(edges.targets().length);
    CompletableFuture<Digraph> solving =
        CompletableFuture.supplyAsync(
            () -> threads.run(Tasks.upTo(1), item -> solve(pending, goal)).get(0));
    try {
      Blocks blocks = cut(blockWords);
      GraphFiles files = new GraphFiles(pending, new GraphSchema(goal, vertices.isText()));
      long[] all = Tasks.upTo(blocks.ranges().blocks());
      List<Receipt> receipts =
          new ArrayList<>(
              threads.stage(
                  "blocks",
                  all,
                  block -> {
                    if (solving.isCompletedExceptionally()) {
                      solving.join();
                    }
                    return files.edges(block, adjacency(blocks.of(block)), List.of());
                  }));
      Digraph graph = solving.join();
      receipts.addAll(
          threads.stage(
              "files",
              all,
              block -> {
                int[] some = blocks.of(block);
                return files.vertices(
                    block, vertices.select(some), graph.values(some.length, at -> some[at]));
              }));
      lease.check();
      return files.publish(
          GraphPlan.Strategy.ONE_TASK,
          0,
          blocks.ranges(),
          vertices.size(),
          receipts,
          threads.progress());
    } catch (CompletionException e) {
      throw Failure.from(e);
    }
  }

  private Digraph solve(PendingTable pending, Goal goal) {
    Digraph graph = new Digraph(goal, vertices.size(), NumberedGraph.allocator());
    graph.add(edges);
    Optional<int[]> cycle = graph.solve();
    if (cycle.isPresent()) {
      throw NumberedGraph.refusal(pending, vertices.select(cycle.get()));
    }
    return graph;
  }

  /** Ids with one key stay in one block. */
  private Blocks cut(long blockWords) {
    int[] order = vertices.order();
    int[] bounds = edges.bounds();
    long blockIds = Math.max(1, blockWords * order.length / vertices.words(0, order.length));
    IntArrayList firsts = IntArrayList.of(0);
    long ids = 0;
    for (int at = 0; at < order.length; at++) {
      if (ids >= blockIds && vertices.key(order[at]) > vertices.key(order[at - 1])) {
        firsts.add(at);
        ids = 0;
      }
      ids += 1L + bounds[order[at] + 1] - bounds[order[at]];
    }
    List<Long> starts =
        firsts
            .intStream()
            .mapToObj(first -> first == 0 ? Long.MIN_VALUE : vertices.key(order[first]))
            .toList();
    firsts.add(order.length);
    return new Blocks(order, firsts.toIntArray(), new KeyRanges(vertices.isText(), starts));
  }

  /** Each loop has one kind of cache miss and no branch on it, so that the misses overlap. */
  private Adjacency adjacency(int[] sources) {
    int[] starts = new int[sources.length];
    int[] bounds = new int[sources.length + 1];
    for (int at = 0; at < sources.length; at++) {
      starts[at] = edges.bounds()[sources[at]];
      bounds[at + 1] = bounds[at] + edges.bounds()[sources[at] + 1] - starts[at];
    }
    int[] targets = new int[bounds[sources.length]];
    for (int at = 0; at < sources.length; at++) {
      for (int edge = bounds[at]; edge < bounds[at + 1]; edge++) {
        targets[edge] = starts[at] + edge - bounds[at];
      }
    }
    for (int edge = 0; edge < targets.length; edge++) {
      targets[edge] = edges.targets()[targets[edge]];
    }
    return new Adjacency(vertices.select(sources), bounds, vertices.select(targets))
        .withSortedTargets();
  }
}
