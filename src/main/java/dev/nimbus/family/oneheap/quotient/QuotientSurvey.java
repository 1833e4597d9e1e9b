package dev.nimbus.family.oneheap.quotient;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.solve.SurveyJob;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.game.Game;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.mutable.MutableInt;

/**
 * The misere quotients of many games. Its limits are counts and no times, so every run gives the
 * same rows.
 */
public record QuotientSurvey(List<Game> games, long max) implements SurveyJob.Survey<QuotientRow> {
  private static final int MOST_ORDER = 500;
  private static final int MOST_CANDIDATES = 5000;
  private static final int FEW_GAMES = 15;
  private static final int SHOWN = 5;

  /** Refuses at once a game that has no quotient. */
  public QuotientSurvey {
    Setting.MAX.atLeast(0, max);
    SequenceSpec.single(games.get(0));
  }

  @Override
  public int size() {
    return games.size();
  }

  @Override
  public Class<QuotientRow> rowType() {
    return QuotientRow.class;
  }

  @Override
  public QuotientRow decide(int game) {
    QuotientSearch search = new QuotientSearch(games.get(game));
    MutableInt candidates = new MutableInt();
    search.reach(
        max,
        MOST_ORDER,
        () -> {
          Cancellation.check();
          return candidates.incrementAndGet() <= MOST_CANDIDATES;
        });
    return QuotientRow.of(games.get(game).spec(), search.quotient());
  }

  @Override
  public boolean isProved(QuotientRow row) {
    return row.period() != null;
  }

  /** The largest quotients that are whole, and the first that are not. */
  @Override
  public IntStream notable(List<QuotientRow> rows) {
    IntStream largest =
        IntStream.range(0, rows.size())
            .filter(row -> isProved(rows.get(row)))
            .boxed()
            .sorted(Comparator.comparingLong(row -> -rows.get(row).order()))
            .limit(2 * SHOWN)
            .mapToInt(row -> row);
    return size() <= FEW_GAMES
        ? IntStream.range(0, rows.size())
        : IntStream.concat(
                largest,
                IntStream.range(0, rows.size())
                    .filter(row -> !isProved(rows.get(row)))
                    .limit(SHOWN))
            .sorted();
  }
}
