package dev.nimbus.period;

import dev.nimbus.exchange.Tape;
import dev.nimbus.heap.TakeAndBreakGame;
import dev.nimbus.mex.Census;
import dev.nimbus.mex.Sparsity;
import dev.nimbus.plan.Series;
import dev.nimbus.sequence.Confirmer;
import dev.nimbus.sequence.Sequencer;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes a series onto a tape, and looks for a period whenever its length has doubled or a
 * theorem is due to close.
 *
 * @param watcher runs whenever the tape may have grown
 */
public record Search(Series series, Tape tape, Confirmer confirmer, Runnable watcher) {
  private static final long FIRST_LOOK = 16;
  private static final int PIECE = 1 << 16;

  /** What the first {@code size} values show. */
  private record Finding(long size, Optional<Repeat> repeat, Optional<Proof> wanted) {
    Optional<Proof> proof() {
      return wanted.filter(proof -> proof.size() <= size);
    }

    long nextLook() {
      // A chance repeat that is always about to close must not cause a look at every heap.
      return wanted
          .filter(
              proof -> proof.repeat().matches(size) >= size / 8 || proof.size() >= size + size / 2)
          .map(proof -> Math.min(proof.size(), 2 * size))
          .orElse(2 * size);
    }
  }

  /** Stops as soon as the answer is known. */
  public Verdict decide(Question question) {
    long start = System.nanoTime();
    long size = question.max() + 1;
    Optional<Refutation> claim =
        Optional.ofNullable(question.claim()).map(repeat -> new Refutation(repeat, tape));
    Supplier<Optional<Verdict.Counterexample>> refuted =
        () -> claim.flatMap(refutation -> refutation.within(Math.min(tape.size(), size)));
    Finding finding =
        pursue(
            size,
            () ->
                refuted.get().isPresent()
                    || Duration.ofNanos(System.nanoTime() - start).compareTo(question.patience())
                        > 0);
    Optional<Verdict.Counterexample> counterexample =
        refuted
            .get()
            .or(
                () ->
                    claim.flatMap(
                        open -> finding.proof().flatMap(proof -> open.given(proof.repeat()))));
    return verdict(finding, counterexample.orElse(null));
  }

  /** Makes the tape reach this heap. Once a period is proved, the rest follows from it. */
  public void complete(long max) {
    if (tape.size() > max) {
      return;
    }
    if (!Proof.hasTheorem(series)) {
      try (Sequencer sequencer = Sequencer.of(series, tape, confirmer)) {
        grow(sequencer, max + 1, () -> false);
      }
      return;
    }
    pursue(max + 1, () -> false).proof().ifPresent(proof -> repeat(proof.repeat(), max + 1));
  }

  private void repeat(Repeat repeat, long size) {
    long[] values = new long[PIECE];
    while (tape.size() < size) {
      long periods =
          Math.min(tape.size() - repeat.preperiod(), PIECE + repeat.period()) / repeat.period();
      long back = periods * repeat.period();
      int count = (int) Math.min(Math.min(back, PIECE), size - tape.size());
      tape.read(tape.size() - back, values, count);
      for (int i = 0; i < count; i++) {
        values[i] += periods * repeat.saltus();
      }
      tape.append(values, 0, count);
      watcher.run();
    }
  }

  private Finding pursue(long size, BooleanSupplier enough) {
    try (Sequencer sequencer = Sequencer.of(series, tape, confirmer)) {
      long look = Math.max(FIRST_LOOK, tape.size());
      while (true) {
        grow(sequencer, Proof.hasTheorem(series) ? Math.min(look, size) : size, enough);
        Finding finding = look(Math.min(tape.size(), size));
        if (finding.proof().isPresent() || finding.size() == size || enough.getAsBoolean()) {
          return finding;
        }
        look = finding.nextLook();
      }
    }
  }

  private void grow(Sequencer sequencer, long size, BooleanSupplier enough) {
    while (tape.size() < size && (tape.size() == 0 || !enough.getAsBoolean())) {
      sequencer.advance(size);
      watcher.run();
    }
  }

  private Finding look(long size) {
    Optional<Repeat> repeat = Repeats.longest(tape, size, Proof.mayRise(series));
    return new Finding(size, repeat, repeat.flatMap(found -> Proof.wanted(series, found)));
  }

  private Verdict verdict(Finding finding, Verdict.@Nullable Counterexample counterexample) {
    long size = finding.size();
    boolean closed = finding.proof().isPresent();
    boolean proved = closed && counterexample == null;
    Census census = new Census();
    tape.scan(0, size, census::add);
    return new Verdict(
        series.game().spec(),
        size - 1,
        finding.proof().orElse(null),
        counterexample,
        finding
            .repeat()
            .filter(repeat -> !proved && (closed || repeat.isApparent(size)))
            .orElse(null),
        census.greatest(),
        closed ? null : lastRare(census));
  }

  private @Nullable Long lastRare(Census census) {
    if (!(series.game() instanceof TakeAndBreakGame rules)
        || rules.mostParts() != 2
        || rules.takesAny()) {
      return null;
    }
    Sparsity sparsity = census.sparsest(rules.amountsLeaving(2));
    long heap = census.size() - 1;
    while (heap > 0 && !sparsity.isRare(tape.get(heap), heap)) {
      heap--;
    }
    return sparsity.isSparse() ? heap : null;
  }
}
