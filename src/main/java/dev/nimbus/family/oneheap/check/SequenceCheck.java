package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.linear.LinearGame;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.PeriodVerdict.Counterexample;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.Refutation;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.sequence.StoredSequence;
import dev.nimbus.family.oneheap.theorem.Theorems;
import dev.nimbus.table.format.Manifest;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the one-heap sequence of a table, in rounds of doubling length. Once the heaps that have
 * passed prove a period, the rest need only repeat them.
 */
public record SequenceCheck(VerifyJob job, BlockTable table, SequenceSpec spec) {
  private static final long FIRST_ROUND = 1 << 10;
  private static final long LONGEST_PIECE = 1 << 20;

  /** Checks the period too, if one is recorded, and leaves the sequence in the job's store. */
  public void run(Manifest.@Nullable Period period) {
    ValueSequence sequence = ValueSequence.resume(job.store(), spec.label());
    StoredSequence.copy(table, spec, sequence, table.problem().space().box().largest());
    sequence.save();
    checkValues(sequence);
    if (period != null) {
      checkPeriod(period, sequence);
    }
  }

  private void checkPeriod(Manifest.Period recorded, ValueSequence sequence) {
    if (!Theorems.proof(spec, sequence, sequence.size())
        .map(PeriodProof::stored)
        .equals(Optional.of(recorded))) {
      throw Failure.damaged("the manifest records a period that the values do not prove");
    }
  }

  private void checkValues(ValueSequence sequence) {
    job.cluster().progress().start("heaps", sequence.size(), 0, 0);
    for (long done = 0; done < sequence.size(); ) {
      Optional<PeriodProof> proof =
          done == 0 ? Optional.empty() : Theorems.proof(spec, sequence, done);
      if (proof.isPresent()) {
        checkRepeat(proof.get(), sequence);
        return;
      }
      long end = Math.min(sequence.size(), Math.max(FIRST_ROUND, 2 * done));
      checkRound(HeapCheck.of(spec, sequence, end), done, end);
      done = end;
    }
  }

  private void checkRepeat(PeriodProof proof, ValueSequence sequence) {
    Periodicity repeat = proof.repeat();
    Counterexample wrong = new Refutation(repeat, sequence).within(sequence.size()).orElse(null);
    if (wrong != null) {
      long heap = wrong.heap() + repeat.period();
      HeapCheck.expect(spec, sequence, heap, wrong.value() + repeat.saltus());
    }
    job.remark(
        "periodic",
        "%s (%s), which vouches for the heaps from %,d on"
            .formatted(repeat.describe(), proof.theorem(), proof.size()));
  }

  private void checkRound(HeapCheck check, long from, long to) {
    Cluster cluster = job.cluster();
    long share = (to - from) / (4L * cluster.settings().cores()) + FIRST_ROUND;
    // With splits in three, or with recurrences, a check of few heaps costs as much as one of many.
    long piece =
        spec.mostParts() < 3 && !(spec.game() instanceof LinearGame)
            ? Math.min(share, LONGEST_PIECE)
            : to - from;
    Problem problem = table.problem();
    WordStore store = job.store();
    cluster.run(
        LongStream.iterate(from, first -> first < to, first -> first + piece).toArray(),
        Tasks.of(
            first ->
                check.run(
                    StoredSequence.read(problem, check.spec(), store),
                    first,
                    Math.min(first + piece, to))),
        passed -> cluster.progress().advance(Math.min(piece, to - from)));
  }
}
