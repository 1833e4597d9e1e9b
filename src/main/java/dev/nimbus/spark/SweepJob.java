package dev.nimbus.spark;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.table.Lease;
import dev.nimbus.table.SurveyFolder;
import dev.nimbus.trap.Budget;
import dev.nimbus.trap.Trap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Decides many regions, each as a task. */
public record SweepJob(Cluster cluster, Progress progress, Budget budget) {
  /** The verdicts, in the order of the regions. */
  public List<Map<String, @Nullable Object>> run(List<Pursuit> regions) {
    Budget each = budget;
    return run(regions, region -> decide(regions.get((int) region), each));
  }

  /** The same, written to a folder; a run that was interrupted there is resumed. */
  public List<Map<String, @Nullable Object>> run(
      List<Pursuit> regions, SurveyFolder out, boolean overwrite) throws IOException {
    Optional<SurveyFolder.Summary> finished = out.finished(overwrite);
    if (finished.isPresent()) {
      progress.note("this sweep is finished already; --overwrite runs it again");
      return Objects.requireNonNull(finished.get().verdicts());
    }
    try (Lease lease = Lease.take(out.folder(), Lease.TERM, progress::note)) {
      cluster.context();
      cluster.requireShared(out.folder(), out.start());
      Budget each = budget;
      List<Map<String, @Nullable Object>> verdicts =
          run(regions, region -> out.keptOr(region, () -> decide(regions.get((int) region), each)));
      lease.check();
      out.publish(verdicts);
      return verdicts;
    }
  }

  /** The largest go first, so that no core is left with a hard one at the end. */
  private List<Map<String, @Nullable Object>> run(
      List<Pursuit> regions, Cluster.Task<Map<String, @Nullable Object>> task) {
    progress.start("regions", regions.size(), 0, 0);
    long[] backwards =
        LongStream.range(0, regions.size()).map(at -> regions.size() - 1 - at).toArray();
    List<Map<String, @Nullable Object>> verdicts =
        new ArrayList<>(cluster.run(backwards, task, progress::advance));
    Collections.reverse(verdicts);
    return verdicts;
  }

  private static Map<String, @Nullable Object> decide(Pursuit region, Budget budget) {
    return Trap.decide(region, Trap.openings(region), budget, Trap.Listener.DEAF).fields();
  }
}
