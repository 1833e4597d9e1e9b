package dev.nimbus.engine.solve;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.commit.Lease;
import java.util.Optional;

/** The one way to write a folder: under its lease, and only if there is anything to do. */
public final class FolderRun {
  private FolderRun() {}

  /** Runs a job, unless its folder holds it finished already. */
  public static <T> T of(FolderJob<T> job, Cluster cluster) {
    // The first look takes no lease, so that a folder that is finished or refused is not touched.
    Optional<T> finished = job.finished();
    if (finished.isPresent() && job.tidying(finished.get()).isEmpty()) {
      return leftAlone(finished.get(), cluster);
    }
    String obstacle = finished.isPresent() ? null : job.obstacle();
    if (obstacle != null) {
      throw Failure.refused(obstacle);
    }
    try (Lease lease =
        Lease.take(job.folder(), cluster.settings().leaseTerm(), cluster.progress()::note)) {
      // The last holder may have changed anything.
      Optional<T> meanwhile = job.finished();
      if (meanwhile.isPresent()) {
        job.tidying(meanwhile.get()).ifPresent(Runnable::run);
        return leftAlone(meanwhile.get(), cluster);
      }
      cluster.start();
      return job.write(lease);
    }
  }

  private static <T> T leftAlone(T finished, Cluster cluster) {
    cluster
        .progress()
        .note("this job is finished already; %s runs it again".formatted(Setting.OVERWRITE));
    return finished;
  }
}
