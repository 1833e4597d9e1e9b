package dev.nimbus.api.command;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.solve.SurveyJob;
import dev.nimbus.family.oneheap.GamePattern;
import dev.nimbus.family.oneheap.PeriodSurvey;
import dev.nimbus.family.oneheap.SequenceSpec;
import dev.nimbus.table.commit.SurveyFolder;
import java.util.List;

/**
 * Seeks the period of every game of a pattern, such as {@code 0.???}, and writes a row for each.
 */
public record Survey(
    String pattern, long max, boolean misere, boolean remoteness, String out, boolean overwrite) {
  private static final String PART = "periods";

  /** {@code verdicts} is the folder of the rows. */
  public record Result(SurveyFolder.Summary summary, String path, String verdicts) {}

  public Result run(Session session) {
    GamePattern family = GamePattern.of(pattern);
    List<SequenceSpec> games =
        family.games().stream().map(game -> SequenceSpec.of(game, misere, remoteness)).toList();
    games.forEach(game -> game.checked(max));
    SurveyFolder.Topic topic = new SurveyFolder.Topic(family.pattern(), max, misere, remoteness);
    Folder folder = session.folder(out);
    SurveyFolder.Summary summary =
        new SurveyJob<>(new PeriodSurvey(games, max), session.cluster())
            .run(
                new SurveyFolder(folder, PART, topic, overwrite),
                rows ->
                    new SurveyFolder.Summary(
                        topic,
                        rows.size(),
                        rows.stream().filter(row -> row.period() != null).count(),
                        null));
    return new Result(summary, folder.path(""), folder.path(PART));
  }
}
