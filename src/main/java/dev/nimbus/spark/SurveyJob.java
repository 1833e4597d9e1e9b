package dev.nimbus.spark;

import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Question;
import dev.nimbus.period.Search;
import dev.nimbus.period.Verdict;
import dev.nimbus.plan.Series;
import dev.nimbus.sequence.Confirmer;
import dev.nimbus.table.Lease;
import dev.nimbus.table.SurveyFolder;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides the periods of many games. All get a short run first, which settles most. Each of the
 * rest is then a task of its own, the slowest first, so that no core is left with a hard one at the
 * end.
 */
public record SurveyJob(Cluster cluster, Progress progress, Duration leaseTerm) {
  private static final long SHORT_RUN = 2047;
  private static final int BATCHES_A_CORE = 8;

  private record Trial(int game, Verdict verdict, long nanos) implements Serializable {}

  public SurveyFolder.Summary run(SurveyFolder out, List<Series> games, boolean overwrite)
      throws IOException {
    Optional<SurveyFolder.Summary> finished = out.finished(overwrite);
    if (finished.isPresent()) {
      progress.note("this survey is finished already; --overwrite runs it again");
      return finished.get();
    }
    try (Lease lease = Lease.take(out.folder(), leaseTerm, progress::note)) {
      cluster.context();
      cluster.requireShared(out.folder(), out.start());
      List<Trial> trials = tryAll(games, Math.min(out.topic().max(), SHORT_RUN));
      List<Map<String, @Nullable Object>> verdicts = new ArrayList<>();
      trials.forEach(trial -> verdicts.add(trial.verdict().fields()));
      long[] hard =
          trials.stream()
              .filter(trial -> trial.verdict().proof() == null && out.topic().max() > SHORT_RUN)
              .sorted(Comparator.comparingLong(Trial::nanos).reversed())
              .mapToLong(Trial::game)
              .toArray();
      progress.start("hard games", hard.length, 0, 0);
      List<Map<String, @Nullable Object>> late =
          cluster.run(hard, game -> finish(out, game, games.get((int) game)), progress::advance);
      for (int i = 0; i < hard.length; i++) {
        verdicts.set((int) hard[i], late.get(i));
      }
      lease.check();
      return out.publish(verdicts);
    }
  }

  private List<Trial> tryAll(List<Series> games, long max) {
    int batches = Math.min(games.size(), BATCHES_A_CORE * cluster.settings().cores());
    progress.start("batches", batches, 0, 0);
    return cluster
        .run(
            LongStream.range(0, batches).toArray(),
            batch ->
                IntStream.iterate((int) batch, game -> game < games.size(), game -> game + batches)
                    .mapToObj(game -> trial(game, games.get(game), max))
                    .toList(),
            progress::advance)
        .stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(Trial::game))
        .toList();
  }

  private static Trial trial(int game, Series series, long max) {
    long start = System.nanoTime();
    Verdict verdict =
        new Search(series, Tape.inMemory(), Confirmer.HERE, () -> {})
            .decide(Question.upTo(max, null));
    return new Trial(game, verdict, System.nanoTime() - start);
  }

  private static Map<String, @Nullable Object> finish(SurveyFolder out, long game, Series series)
      throws IOException {
    return out.keptOr(game, () -> trial((int) game, series, out.topic().max()).verdict().fields());
  }
}
