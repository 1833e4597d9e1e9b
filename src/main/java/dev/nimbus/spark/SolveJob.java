package dev.nimbus.spark;

import dev.nimbus.edgelist.Intake;
import dev.nimbus.error.Failure;
import dev.nimbus.kernel.Kernel;
import dev.nimbus.plan.Estimate;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.storage.Folder;
import dev.nimbus.table.BlockWriter;
import dev.nimbus.table.Destination;
import dev.nimbus.table.Draft;
import dev.nimbus.table.Extension;
import dev.nimbus.table.Lease;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Receipt;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Writes a table, or finishes one that was interrupted. */
public record SolveJob(Cluster cluster, Progress progress, Duration leaseTerm) {
  /** The table, and how many of its blocks this run computed. */
  public record Outcome(Manifest manifest, long computed, Intake.Counts read) {
    Outcome(Manifest manifest, long computed) {
      this(manifest, computed, Intake.Counts.NONE);
    }

    public long reused() {
      return manifest.job().layout().blocks() - computed;
    }
  }

  /** With {@code force}, a job that is not expected to fit is tried all the same. */
  public Outcome run(Destination wanted, Plan plan, boolean force) throws IOException {
    Destination destination = wanted.distrusting(plan.problem(), progress::note);
    return underLease(
        destination,
        force ? Optional.empty() : obstacle(destination, plan),
        lease -> {
          Optional<Extension> extension = destination.extension(plan);
          Draft draft = destination.draft(extension.map(old -> old.inOldBlocks(plan)).orElse(plan));
          return solve(draft, draft.job().plan(plan.problem()), extension, lease);
        });
  }

  interface Writer {
    Outcome write(Lease lease) throws IOException;
  }

  /** Runs the writer, unless the table is finished already or an obstacle is in the way. */
  Outcome underLease(Destination destination, Optional<String> obstacle, Writer writer)
      throws IOException {
    Folder folder = destination.folder();
    Optional<Manifest> finished = destination.finished();
    if (finished.isPresent() && !destination.hasLeftovers(finished.get())) {
      return leftAlone(finished.get());
    }
    if (obstacle.isPresent() && finished.isEmpty()) {
      throw Failure.refused(obstacle.get());
    }
    try (Lease lease = Lease.take(folder, leaseTerm, progress::note)) {
      // The last holder may have changed anything.
      finished = destination.finished();
      if (finished.isPresent()) {
        new Draft(folder, finished.get().job()).removeWork();
        return leftAlone(finished.get());
      }
      cluster.context();
      return writer.write(lease);
    }
  }

  private Optional<String> obstacle(Destination destination, Plan fresh) throws IOException {
    Optional<Draft> interrupted =
        destination
            .interrupted()
            .filter(draft -> draft.job().recipe().equals(destination.recipe()));
    Plan plan = interrupted.map(draft -> draft.job().plan(fresh.problem())).orElse(fresh);
    // A resumed job holds some of its disk already, and the estimate is too rough to say how much.
    long freeBytes = interrupted.isPresent() ? Long.MAX_VALUE : destination.folder().freeBytes();
    Settings settings = cluster.settings();
    return Estimate.of(plan, settings.cores()).obstacle(settings.taskBytes(), freeBytes);
  }

  private Outcome leftAlone(Manifest manifest) {
    progress.note("this table is finished already; --overwrite computes it again");
    return new Outcome(manifest, 0);
  }

  DraftTapes tapes(Draft draft, Plan plan, Optional<Extension> extension, Lease lease) {
    return new DraftTapes(
        new Searches(cluster, progress), Letters.of(draft, plan), extension, lease);
  }

  Outcome solve(Draft draft, Plan plan, Optional<Extension> extension, Lease lease)
      throws IOException {
    cluster.requireShared(draft.folder(), draft.marker());
    Letters letters = Letters.of(draft, plan);
    if (plan.method() == Method.SEQUENCE) {
      tapes(draft, plan, extension, lease).complete(draft);
    }
    Map<Long, Receipt> receipts = new Salvage(draft, letters).reusable(cluster);
    int reused = receipts.size();
    if (reused > 0) {
      progress.note(
          "resuming: %,d of %,d blocks are done".formatted(reused, draft.job().layout().blocks()));
    }
    new Waves(cluster, letters, progress)
        .<Receipt>run(
            new LongOpenHashSet(receipts.keySet()),
            block -> solveBlock(draft, letters, block),
            wave -> {
              lease.check();
              wave.forEach(receipt -> receipts.put(receipt.block(), receipt));
            });
    return new Outcome(draft.publish(receipts.values()), receipts.size() - reused);
  }

  static Receipt solveBlock(Draft draft, Letters letters, long block) throws IOException {
    // Executors can join late, after the driver has asked those that it had.
    if (!draft.isStarted()) {
      throw Cluster.notShared(draft.folder());
    }
    Letters.BlockMailbox mailbox = letters.mailbox(block);
    try (BlockWriter writer = draft.writer(letters.plan().problem(), block)) {
      Kernel.of(letters.plan(), block, mailbox, writer).solve();
      Receipt receipt = writer.finish(mailbox.sent());
      draft.commit(receipt);
      return receipt;
    }
  }
}
