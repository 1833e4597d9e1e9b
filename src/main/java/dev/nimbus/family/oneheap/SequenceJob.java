package dev.nimbus.family.oneheap;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.plan.Estimate;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.engine.solve.Commit;
import dev.nimbus.engine.solve.SolveJob;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.family.oneheap.period.PeriodQuestion;
import dev.nimbus.family.oneheap.period.PeriodSearch;
import dev.nimbus.family.oneheap.period.PeriodVerdict;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.TableDestination;
import dev.nimbus.table.format.Manifest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Writes a one-heap table. The driver computes the sequence first, from all that an interrupted run
 * or a shorter table has of it, and the blocks then need nothing else.
 */
public final class SequenceJob extends SolveJob {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(5);

  SequenceJob(Plan plan, Cluster cluster) {
    super(plan, cluster);
  }

  private static OneHeapProblem problemOf(Plan plan) {
    return (OneHeapProblem) plan.problem();
  }

  @Override
  protected Estimate estimate(Plan chosen, long freeBytes) {
    double bytes = (double) problemOf(chosen).largestHeap() * problemOf(chosen).sequences().size();
    return Estimate.of(
        chosen,
        cluster.settings().planner(0),
        freeBytes,
        bytes,
        List.of(
            "the time of the one-heap sequence is not counted, as the rules do not foretell it"));
  }

  @Override
  protected Manifest write(TableDestination destination, Lease lease) {
    Optional<Extension> extension = extension(destination);
    PendingTable pending =
        pending(destination, extension.map(old -> old.inOldBlocks(plan)).orElse(plan));
    return complete(pending, plan.problem().plan(pending.job().layout()), extension, lease);
  }

  private Optional<Extension> extension(TableDestination destination) {
    return destination
        .beginning()
        .flatMap(
            old ->
                OneHeapTable.of(
                    problemOf(plan).withSpec(old.spec()).open(destination.folder(), old)))
        .map(Extension::new);
  }

  /** The sequence of a shorter run that was interrupted is kept. */
  private static PendingTable pending(TableDestination destination, Plan wanted) {
    return destination
        .interrupted()
        .filter(shorter -> !shorter.spec().equals(destination.spec()))
        .map(shorter -> shorter.revise(wanted.job()))
        .orElseGet(() -> destination.pending(wanted.job()));
  }

  private Manifest complete(
      PendingTable pending, Plan whole, Optional<Extension> extension, Lease lease) {
    cluster.requireShared(pending.folder(), pending.job().marker());
    long max = problemOf(whole).largestHeap();
    List<ValueSequence> sequences = new ArrayList<>();
    for (SequenceSpec spec : problemOf(whole).sequences()) {
      PeriodSearch search = search(spec, max + 1, pending, extension, lease);
      if (search.sequence().size() > 0 && search.sequence().size() <= max) {
        cluster.progress().note("going on from heap %,d".formatted(search.sequence().size()));
      }
      search.complete(max);
      save(search.sequence(), lease);
      sequences.add(search.sequence());
    }
    extension.ifPresent(old -> old.adopt(pending, whole, sequences));
    return solve(pending, whole, lease);
  }

  /** A search that saves its sequence every few seconds, for as long as the lease is held. */
  private PeriodSearch search(
      SequenceSpec spec,
      long size,
      PendingTable pending,
      Optional<Extension> extension,
      Lease lease) {
    ValueSequence sequence = ValueSequence.resume(pending.messages(), spec.label());
    extension.ifPresent(old -> old.copy(spec, sequence));
    AtomicLong saved = new AtomicLong(System.nanoTime());
    return new Searches(cluster, cluster.progress())
        .of(
            spec,
            sequence,
            size,
            () -> {
              if (System.nanoTime() - saved.get() > SAVE_EVERY.toNanos()) {
                save(sequence, lease);
                saved.set(System.nanoTime());
              }
            });
  }

  private static void save(ValueSequence sequence, Lease lease) {
    lease.check();
    sequence.save();
  }

  /**
   * Decides a period from what the folder holds of the same sequence, and makes its table as long
   * as that takes.
   *
   * @param least the table that is wanted at least
   * @param size the most heaps that will be needed, or 0 if that is not known
   */
  public static PeriodVerdict decide(
      Problem least,
      Folder out,
      boolean overwrite,
      PeriodQuestion question,
      long size,
      Cluster cluster) {
    TableDestination destination =
        new TableDestination(out, least.spec(), overwrite).atLeastAsLongAsItHolds();
    if (!(least instanceof OneHeapProblem problem && problem.isSumOfHeaps())) {
      throw Failure.refused(
          "%s cannot keep the sequence of %s; solve writes its table"
              .formatted(Setting.OUT, least.game().spec()));
    }
    destination.finished();
    SequenceJob job =
        new SequenceJob(
            cluster.settings().planner(0).plan(problem.withSpec(destination.spec())), cluster);
    return Commit.underLease(
        destination, cluster, lease -> job.decide(destination, question, size, lease));
  }

  private PeriodVerdict decide(
      TableDestination destination, PeriodQuestion question, long size, Lease lease) {
    Optional<Extension> extension = extension(destination);
    PendingTable pending = pending(destination, plan);
    List<SequenceSpec> all = problemOf(plan).sequences();
    PeriodSearch search = search(all.get(all.size() - 1), size, pending, extension, lease);
    PeriodVerdict verdict = search.decide(question);
    long reached = search.sequence().size();
    save(search.sequence(), lease);
    if (extension.isPresent() && extension.get().old().problem().space().size() == reached) {
      pending.abandon();
    } else {
      Plan fresh =
          cluster
              .settings()
              .planner(0)
              .plan(problemOf(plan).withSpec(spec().withBounds(0, List.of(reached - 1))));
      Plan whole = extension.map(old -> old.inOldBlocks(fresh)).orElse(fresh);
      complete(pending.revise(whole.job()), whole, extension, lease);
    }
    return verdict;
  }
}
