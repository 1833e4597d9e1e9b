package dev.nimbus.family.oneheap.theorem;

import dev.nimbus.engine.period.PeriodProof;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.family.oneheap.rules.TakeAndBreakGame;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import java.util.Optional;

/**
 * In a code, a period can be moved into the largest part of any split. From Guy and Smith, "The
 * G-values of various games", 1956.
 */
record GuySmith() implements Theorem {
  @Override
  public boolean covers(SequenceSpec spec) {
    return spec.game() instanceof TakeAndBreakGame rules
        && !rules.unequalParts()
        && !rules.takesAny();
  }

  @Override
  public Optional<PeriodProof> window(SequenceSpec spec, Periodicity repeat) {
    TakeAndBreakGame rules = (TakeAndBreakGame) spec.game();
    int parts = rules.mostParts();
    long from = Math.max(repeat.preperiod(), 1);
    long to = parts * from + (parts - 1) * repeat.period() + rules.digits().length - 1;
    String name = parts == 3 ? "Guy-Smith for three heaps" : "Guy-Smith";
    return Theorem.allowance(spec, repeat)
        .map(more -> new PeriodProof(repeat, name, from, Math.max(to + more, from + 1)));
  }
}
