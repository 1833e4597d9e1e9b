package dev.nimbus.spark;

import dev.nimbus.edgelist.EdgeFiles;
import dev.nimbus.edgelist.Intake;
import dev.nimbus.error.Failure;
import dev.nimbus.graph.Ids;
import dev.nimbus.graph.Ranges;
import dev.nimbus.storage.Checksums;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Tokens;
import dev.nimbus.table.Destination;
import dev.nimbus.table.Draft;
import dev.nimbus.table.GraphSchema;
import dev.nimbus.table.GraphWriter;
import dev.nimbus.table.Job;
import dev.nimbus.table.Lease;
import dev.nimbus.table.Receipt;
import dev.nimbus.table.Recipe;
import dev.nimbus.table.ReservedNames;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Writes the table of a graph. Its edges are read, stored in blocks and numbered by tasks that each
 * hold one block, then solved by one task or in rounds, and the values are written by blocks again.
 * A resume keeps the stored edges.
 */
public record GraphJob(Cluster cluster, Progress progress, Duration leaseTerm) {
  /** An input of this size is read while Spark starts, even if the table may be finished. */
  private static final long WORTH_A_START = 1 << 28;

  public SolveJob.Outcome run(GraphPlan plan, Folder out, boolean overwrite, boolean force)
      throws IOException {
    Intake intake = plan.intake(progress::note);
    String input = plan.input().folder().path("");
    if (ReservedNames.isPartOf(out, plan.input().folder())) {
      throw Failure.refused(
          input + " is a part of the table that would be replaced; choose another --out");
    }
    if (plan.input().folder().holds(out)) {
      throw Failure.refused(
          "--out must lie outside " + input + ", or the table would be read as edges");
    }
    Destination destination = new Destination(out, recipe(plan, checksum(plan.input())), overwrite);
    Optional<String> obstacle =
        force || destination.interrupted().isPresent()
            ? Optional.empty()
            : plan.forecast(intake, cluster.settings()).obstacle(out.freeBytes());
    SolveJob.Outcome outcome =
        new SolveJob(cluster, progress, leaseTerm)
            .underLease(destination, obstacle, lease -> write(plan, intake, destination, lease));
    return new SolveJob.Outcome(outcome.manifest(), outcome.computed(), intake.counts());
  }

  public static Recipe recipe(GraphPlan plan, String checksum) {
    EdgeFiles input = plan.input();
    return Recipe.of(
        "graph:" + input.folder().path(""),
        plan.goal(),
        new Recipe.Input(input.reading().options(), input.count(), input.bytes(), checksum));
  }

  private String checksum(EdgeFiles input) {
    cluster.requireShared(input.folder(), input.firstName());
    List<EdgeFiles.Stretch> stretches = input.stretches();
    List<String> sums =
        cluster.runLight(
            stretches.size(),
            index -> stretches.get((int) index).checksum(),
            input.bytes() > WORTH_A_START);
    return Checksums.of(String.join(",", sums).getBytes(StandardCharsets.UTF_8));
  }

  private SolveJob.Outcome write(
      GraphPlan plan, Intake intake, Destination destination, Lease lease) throws IOException {
    Draft draft = destination.draft(Job.ofGraph(destination.recipe()));
    cluster.requireShared(draft.folder(), draft.marker());
    try {
      return solve(plan, new StoredEdges(cluster, progress, plan, draft).store(intake), lease);
    } catch (Failure failure) {
      // The mended file, or another option, is another job, which this one must not obstruct.
      if (failure.kind() == Failure.Kind.REFUSED) {
        lease.check();
        draft.abandon();
      }
      throw failure;
    }
  }

  private SolveJob.Outcome solve(GraphPlan plan, StoredEdges.Result stored, Lease lease)
      throws IOException {
    lease.check();
    Draft draft = stored.draft();
    List<Receipt> receipts = new ArrayList<>(stored.receipts());
    draft.folder().delete(draft.path("letters"));
    GraphBlocks blocks =
        new GraphBlocks(
            draft.folder(),
            draft.path("letters/" + Tokens.next()),
            receipts.stream().map(receipt -> receipt.letters().get(0)).toList());
    NumberedGraph graph = new NumberedGraph(draft, plan.goal(), blocks, number(blocks));
    long edges = receipts.stream().mapToLong(receipt -> receipt.totals().edges()).sum();
    GraphPlan.Strategy strategy = plan.choose(graph.vertices(), edges, cluster.settings());
    Rounds.Outcome rounds = new Rounds.Outcome(0, false);
    try {
      if (strategy == GraphPlan.Strategy.ROUNDS) {
        rounds = Rounds.of(graph, cluster.slots()).run(cluster, progress, plan.mostRounds(), lease);
      }
      if (!rounds.finished()) {
        cluster.run(1, finisher(graph, strategy == GraphPlan.Strategy.ROUNDS), done -> {});
      }
    } finally {
      Rounds.evict(blocks);
    }
    progress.start("files", blocks.count(), 0, 0);
    String kind = rounds.finished() ? NumberedGraph.AFTER_ROUNDS : NumberedGraph.SOLVED;
    receipts.addAll(
        cluster.run(
            blocks.count(), block -> writeBlock(graph, kind, (int) block), progress::advance));
    lease.check();
    Job job = draft.job().solved(graph.vertices(), strategy.label(), rounds.rounds());
    return new SolveJob.Outcome(draft.restate(job).publish(receipts), stored.computed());
  }

  private int[] number(GraphBlocks blocks) {
    progress.start("numberings", blocks.count(), 0, 0);
    List<Integer> sizes =
        cluster.run(blocks.count(), block -> blocks.answer((int) block), progress::advance);
    long vertices = sizes.stream().mapToLong(Integer::longValue).sum();
    if (vertices > Ranges.MOST_VERTICES) {
      throw Ranges.tooMany(vertices);
    }
    int[] firsts = new int[sizes.size() + 1];
    Arrays.setAll(firsts, block -> block == 0 ? 0 : firsts[block - 1] + sizes.get(block - 1));
    return firsts;
  }

  private static Cluster.Task<Boolean> finisher(NumberedGraph graph, boolean afterRounds) {
    return item -> {
      Rounds.evict(graph.blocks());
      graph.solve(afterRounds);
      return true;
    };
  }

  private static Receipt writeBlock(NumberedGraph graph, String kind, int block)
      throws IOException {
    Rounds.evict(graph.blocks());
    Ids vertices = graph.blocks().vertices(block);
    int[] order = vertices.order();
    return new GraphWriter(graph.draft(), new GraphSchema(graph.goal(), vertices.isText()), block)
        .vertices(vertices.select(order), graph.values(kind, block).select(order));
  }
}
