package dev.nimbus.engine.solve;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.commit.SeriesFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the table of each member of a series in turn, or finds it finished.
 *
 * @param asked the members of this run
 * @param obstacleToReuse why no earlier table may be used, if none may
 * @param <R> what the solve of one member gives
 */
public record SeriesJob<R>(
    SeriesFolder out,
    SeriesFolder.Series asked,
    boolean overwrite,
    @Nullable String obstacleToReuse,
    Solver<R> solver,
    Cluster cluster)
    implements FolderJob<List<R>> {
  /** Writes the table of a member, in its own folder. */
  public interface Solver<R> {
    R solve(int member, Folder table, boolean overwrite);
  }

  @Override
  public Folder folder() {
    return out.folder();
  }

  /** Only each member's own run can tell whether its table is whole. */
  @Override
  public Optional<List<R>> finished() {
    out.require(asked, overwrite, obstacleToReuse);
    return Optional.empty();
  }

  @Override
  public List<R> write(Lease lease) {
    Optional<SeriesFolder.Series> earlier = out.read();
    SeriesFolder.Series series = out.begin(asked, obstacleToReuse == null);
    // A replacement that is under way goes on from where it was.
    boolean replacesAll = series.replaced().isEmpty() || obstacleToReuse != null;
    List<R> results = new ArrayList<>();
    for (Map<String, Long> member : asked.members()) {
      boolean replaces =
          series.isStale(member)
              || (overwrite && (replacesAll || out.holdsAnother(series, member)));
      try {
        results.add(solver.solve(results.size(), out.of(member), replaces));
      } catch (RuntimeException e) {
        if (results.isEmpty() && overwrite) {
          // No table has been replaced, so the earlier series is still whole.
          lease.check();
          earlier.ifPresent(out::write);
        }
        throw e;
      }
      lease.check();
      series = out.afterSolving(series, member);
    }
    series
        .replaced()
        .forEach(
            member -> out.remove(member, cluster.settings().leaseTerm(), cluster.progress()::note));
    out.finish(series);
    return results;
  }
}
