package dev.nimbus.spark;

import dev.nimbus.edgelist.Intake;
import dev.nimbus.error.Failure;
import dev.nimbus.graph.Adjacency;
import dev.nimbus.graph.Goal;
import dev.nimbus.graph.Ranges;
import dev.nimbus.storage.Parcels;
import dev.nimbus.storage.Tokens;
import dev.nimbus.table.Draft;
import dev.nimbus.table.GraphSchema;
import dev.nimbus.table.GraphWriter;
import dev.nimbus.table.Receipt;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Brings a graph's edges from its files into the table's, or finds that a run before did. */
record StoredEdges(Cluster cluster, Progress progress, GraphPlan plan, Draft started) {
  /** The draft, which now knows its blocks, and a receipt for each in order. */
  record Result(Draft draft, List<Receipt> receipts, long computed) {}

  Result store(Intake intake) throws IOException {
    Ranges ranges = started.job().layout().ranges();
    Map<Long, Receipt> receipts = ranges == null ? new TreeMap<>() : salvage(ranges);
    if (ranges != null && receipts.size() == ranges.blocks()) {
      return new Result(started, List.copyOf(receipts.values()), 0);
    }
    GraphRuns runs = read(intake);
    if (ranges == null) {
      ranges = runs.ranges(intake.isText(), plan.blockWords(runs.words(), cluster.settings()));
    }
    Draft draft = started.restate(started.job().inBlocks(ranges));
    long[] missing =
        LongStream.range(0, ranges.blocks())
            .filter(block -> !receipts.containsKey(block))
            .toArray();
    for (long block : missing) {
      draft.forget(block);
    }
    progress.start("blocks", ranges.blocks(), receipts.size(), 0);
    cluster
        .run(missing, storer(draft, plan.goal(), ranges, runs.all()), progress::advance)
        .forEach(receipt -> receipts.put(receipt.block(), receipt));
    runs.startAgain();
    return new Result(draft, List.copyOf(receipts.values()), missing.length);
  }

  private GraphRuns read(Intake intake) throws IOException {
    long words = plan.blockWords(intake.expectedEdges(), cluster.settings());
    GraphRuns runs =
        new GraphRuns(cluster, progress, started.folder(), started.path("runs"), words);
    runs.startAgain();
    intake.run(runs);
    if (runs.words() == 0) {
      throw Failure.refused(plan.input().folder().path("") + " has no edges");
    }
    return runs;
  }

  private Map<Long, Receipt> salvage(Ranges ranges) throws IOException {
    Draft draft = started;
    Map<Long, Receipt> receipts = new TreeMap<>();
    cluster
        .run(draft.finishedBlocks(), block -> intact(draft, ranges, block))
        .forEach(found -> found.forEach(receipt -> receipts.put(receipt.block(), receipt)));
    if (!receipts.isEmpty()) {
      progress.note(
          "resuming: the edges of %,d of %,d blocks are stored"
              .formatted(receipts.size(), ranges.blocks()));
    }
    return receipts;
  }

  private static List<Receipt> intact(Draft draft, Ranges ranges, long block) throws IOException {
    return draft.intactReceipt(block).stream()
        .filter(
            receipt ->
                GraphBlocks.isIntact(new Parcels(draft.folder(), receipt.letters().get(0)), ranges))
        .toList();
  }

  private static Cluster.Task<Receipt> storer(
      Draft draft, Goal goal, Ranges ranges, List<GraphRuns.Run> runs) {
    return block -> {
      Adjacency edges = GraphRuns.gather(runs, ranges, (int) block);
      String letter = draft.path("asked/" + block + "-" + Tokens.next());
      GraphBlocks.ask(new Parcels(draft.folder(), letter), edges, ranges);
      Receipt receipt =
          new GraphWriter(draft, new GraphSchema(goal, ranges.text()), (int) block)
              .edges(edges, letter);
      draft.commit(receipt);
      return receipt;
    };
  }
}
