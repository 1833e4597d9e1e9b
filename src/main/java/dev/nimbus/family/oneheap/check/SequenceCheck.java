package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.Tasks;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.oneheap.OneHeapProblem;
import dev.nimbus.family.oneheap.OneHeapTable;
import dev.nimbus.family.oneheap.SequenceSpec;
import dev.nimbus.family.oneheap.StoredSequence;
import dev.nimbus.family.oneheap.ValueSequence;
import dev.nimbus.family.oneheap.period.PeriodProof;
import dev.nimbus.family.oneheap.period.Periodicity;
import dev.nimbus.family.oneheap.period.Refutation;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Checks the one-heap sequence of a table, in rounds of doubling length. Once the heaps that have
 * passed prove a period, the rest need only repeat them.
 */
public record SequenceCheck(VerifyJob job, OneHeapTable table, SequenceSpec spec) {
  private static final long FIRST_ROUND = 1 << 10;
  private static final long LONGEST_PIECE = 1 << 20;

  /** Leaves the sequence in the job's store. Returns the theorem that it relied on, if any. */
  public Optional<PeriodProof> run() {
    ValueSequence sequence = ValueSequence.resume(job.store(), spec.label());
    StoredSequence.copy(table, spec, sequence, table.problem().largestHeap());
    sequence.save();
    job.cluster().progress().start("heaps", sequence.size(), 0, 0);
    for (long done = 0; done < sequence.size(); ) {
      Optional<PeriodProof> proof =
          done == 0 ? Optional.empty() : PeriodProof.of(spec, sequence, done);
      if (proof.isPresent()) {
        Periodicity repeat = proof.get().repeat();
        new Refutation(repeat, sequence)
            .within(sequence.size())
            .ifPresent(
                wrong ->
                    HeapCheck.expect(
                        spec,
                        sequence,
                        wrong.heap() + repeat.period(),
                        wrong.value() + repeat.saltus()));
        return proof;
      }
      long end = Math.min(sequence.size(), Math.max(FIRST_ROUND, 2 * done));
      checkRound(HeapCheck.of(spec, sequence, end), done, end);
      done = end;
    }
    return Optional.empty();
  }

  private void checkRound(HeapCheck check, long from, long to) {
    Cluster cluster = job.cluster();
    long share = (to - from) / (4L * cluster.settings().cores()) + FIRST_ROUND;
    long piece = check.isDivisible() ? Math.min(share, LONGEST_PIECE) : to - from;
    OneHeapProblem problem = table.problem();
    WordStore store = job.store();
    cluster.run(
        LongStream.iterate(from, first -> first < to, first -> first + piece).toArray(),
        Tasks.of(
            first ->
                check.run(problem.read(check.spec(), store), first, Math.min(first + piece, to))),
        pieces -> cluster.progress().advance(Math.min(pieces * piece, to - from)));
  }
}
