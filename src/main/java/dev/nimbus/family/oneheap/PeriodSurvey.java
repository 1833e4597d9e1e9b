package dev.nimbus.family.oneheap;

import dev.nimbus.engine.solve.SurveyJob;
import dev.nimbus.family.oneheap.period.PeriodQuestion;
import dev.nimbus.family.oneheap.period.PeriodRow;
import dev.nimbus.family.oneheap.period.PeriodSearch;
import dev.nimbus.family.oneheap.period.PeriodVerdict;
import dev.nimbus.family.oneheap.solve.Confirmer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The periods of many games, each sought up to the same heap. */
public record PeriodSurvey(List<SequenceSpec> games, long max)
    implements SurveyJob.Survey<PeriodRow> {
  /** Most games have proved their period by this heap. */
  private static final long SHORT_RUN = 2047;

  @Override
  public int size() {
    return games.size();
  }

  @Override
  public Class<PeriodRow> rowType() {
    return PeriodRow.class;
  }

  @Override
  public PeriodRow decide(int game) {
    return PeriodRow.of(search(game, max));
  }

  @Override
  public boolean isTriedFirst() {
    return true;
  }

  @Override
  public @Nullable PeriodRow tryBriefly(int game) {
    PeriodVerdict verdict = search(game, Math.min(max, SHORT_RUN));
    return verdict.proof() == null && max > SHORT_RUN ? null : PeriodRow.of(verdict);
  }

  private PeriodVerdict search(int game, long largest) {
    return new PeriodSearch(games.get(game), ValueSequence.inMemory(), Confirmer.HERE, () -> {})
        .decide(PeriodQuestion.upTo(largest, null));
  }
}
