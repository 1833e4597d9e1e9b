package dev.nimbus.engine.solve;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.commit.FamilyFolder;
import dev.nimbus.table.commit.Lease;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the table of each member of a family in turn, or finds it finished.
 *
 * @param asked the members of this run
 * @param obstacleToReuse why no earlier table may be used, if none may
 * @param <R> what the solve of one member gives
 */
public record FamilyJob<R>(
    FamilyFolder out,
    FamilyFolder.Family asked,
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
    Optional<FamilyFolder.Family> earlier = out.read();
    FamilyFolder.Family family = out.begin(asked, obstacleToReuse == null);
    // A replacement that is under way goes on from where it was.
    boolean replacesAll = family.replaced().isEmpty() || obstacleToReuse != null;
    List<R> results = new ArrayList<>();
    for (Map<String, Long> member : asked.members()) {
      boolean replaces =
          family.isStale(member)
              || (overwrite && (replacesAll || out.holdsAnother(family, member)));
      try {
        results.add(solver.solve(results.size(), out.of(member), replaces));
      } catch (RuntimeException e) {
        if (results.isEmpty() && overwrite) {
          // No table has been replaced, so the earlier family is still whole.
          lease.check();
          earlier.ifPresent(out::write);
        }
        throw e;
      }
      lease.check();
      family = out.afterSolving(family, member);
    }
    family
        .replaced()
        .forEach(
            member -> out.remove(member, cluster.settings().leaseTerm(), cluster.progress()::note));
    out.finish(family);
    return results;
  }
}
