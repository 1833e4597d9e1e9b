package dev.nimbus.spark;

import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Proof;
import dev.nimbus.period.Refutation;
import dev.nimbus.period.Repeat;
import dev.nimbus.plan.Series;
import dev.nimbus.table.StoredSeries;
import dev.nimbus.table.Table;
import dev.nimbus.verify.HeapCheck;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Checks the one-heap sequence of a table, in rounds of doubling length. Once the heaps that have
 * passed prove a period, the rest need only repeat them.
 */
record SeriesCheck(Cluster cluster, Letters letters, Progress progress) {
  private static final long FIRST_ROUND = 1 << 10;
  private static final long LONGEST_PIECE = 1 << 20;

  /** Leaves the sequence among the letters. Returns the theorem that it relied on, if any. */
  Optional<Proof> run(Table table, Series series) throws IOException {
    Tape tape = Tape.resume(letters.shelf(series.label()));
    StoredSeries.copy(table, series, tape, table.problem().largestHeap());
    tape.save();
    progress.start("heaps", tape.size(), 0, 0);
    for (long done = 0; done < tape.size(); ) {
      Optional<Proof> proof = done == 0 ? Optional.empty() : Proof.of(series, tape, done);
      if (proof.isPresent()) {
        Repeat repeat = proof.get().repeat();
        new Refutation(repeat, tape)
            .within(tape.size())
            .ifPresent(
                wrong ->
                    HeapCheck.expect(
                        series,
                        tape,
                        wrong.heap() + repeat.period(),
                        wrong.value() + repeat.saltus()));
        return proof;
      }
      long end = Math.min(tape.size(), Math.max(FIRST_ROUND, 2 * done));
      checkRound(HeapCheck.of(series, tape, end), done, end);
      done = end;
    }
    return Optional.empty();
  }

  private void checkRound(HeapCheck check, long from, long to) {
    long share = (to - from) / (4L * cluster.settings().cores()) + FIRST_ROUND;
    long piece = check.isDivisible() ? Math.min(share, LONGEST_PIECE) : to - from;
    Letters shared = letters;
    cluster.run(
        LongStream.iterate(from, first -> first < to, first -> first + piece).toArray(),
        first -> {
          check.run(shared.tape(check.series().label()), first, Math.min(first + piece, to));
          return true;
        },
        pieces -> progress.advance(Math.min(pieces * piece, to - from)));
  }
}
