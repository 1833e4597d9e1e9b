package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.period.PeriodFinder;
import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.rules.SubtractionGame;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies whichever {@link Theorem} covers a sequence. */
public final class Theorems {
  private Theorems() {}

  private static Stream<Theorem> theorems(SequenceSpec spec) {
    return Theorem.all().stream().filter(theorem -> theorem.covers(spec));
  }

  /** The proof that the rules offer for a repeat, if any. Its conditions are not yet checked. */
  public static Optional<PeriodProof> wanted(SequenceSpec spec, Periodicity repeat) {
    return repeat.saltus() < 0
        ? Optional.empty()
        : theorems(spec).flatMap(theorem -> theorem.window(spec, repeat).stream()).findFirst();
  }

  /** Checks the conditions of a proof's theorem beside the window. */
  public static Decision decide(PeriodProof proof, SequenceSpec spec, ValueSequence sequence) {
    return theorems(spec)
        .filter(each -> each.window(spec, proof.repeat()).equals(Optional.of(proof)))
        .findFirst()
        .orElseThrow()
        .decide(spec, proof.repeat(), sequence);
  }

  public static boolean hasTheorem(SequenceSpec spec) {
    return theorems(spec).findAny().isPresent();
  }

  /** Whether a theorem's shortest window ends by this heap. */
  public static boolean mayClose(SequenceSpec spec, long max) {
    return Stream.of(0, 1)
        .flatMap(saltus -> wanted(spec, new Periodicity(1, 0, saltus)).stream())
        .anyMatch(proof -> proof.size() <= max + 1);
  }

  /** Whether a saltus is worth looking for. Values below the number of options cannot have one. */
  public static boolean mayRise(SequenceSpec spec) {
    if (spec.measure() != Measure.GRUNDY) {
      return spec.measure() == Measure.REMOTENESS;
    }
    return spec.game() instanceof TakeAndBreakGame rules
        ? rules.mostParts() == 3 || rules.takesAny()
        : spec.reach() == SubtractionGame.BEYOND;
  }

  /** The proof that the first {@code size} values bear out, if any. */
  public static Optional<PeriodProof> proof(SequenceSpec spec, ValueSequence sequence, long size) {
    return hasTheorem(spec)
        ? PeriodFinder.longest(sequence, size, mayRise(spec))
            .flatMap(repeat -> wanted(spec, repeat))
            .filter(proof -> proof.size() <= size && decide(proof, spec, sequence).holds())
        : Optional.empty();
  }
}
