package dev.nimbus.engine.solve;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.commit.Destination;
import dev.nimbus.table.commit.Lease;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one way to write a folder: under its lease, and only if there is anything to do. */
public final class Commit {
  private Commit() {}

  /**
   * Runs the writer, unless the folder holds the finished job already.
   *
   * @param obstacle why the job should not begin, if it should not
   */
  public static <T> T unlessFinished(
      Destination<T> destination,
      Cluster cluster,
      @Nullable String obstacle,
      Function<Lease, T> writer) {
    Optional<T> finished = destination.finished();
    if (finished.isPresent() && destination.tidying(finished.get()).isEmpty()) {
      return leftAlone(finished.get(), cluster);
    }
    if (obstacle != null && finished.isEmpty()) {
      throw Failure.refused(obstacle);
    }
    return underLease(
        destination,
        cluster,
        lease -> {
          // The last holder may have changed anything.
          Optional<T> meanwhile = destination.finished();
          if (meanwhile.isEmpty()) {
            cluster.start();
            return writer.apply(lease);
          }
          destination.tidying(meanwhile.get()).ifPresent(Runnable::run);
          return leftAlone(meanwhile.get(), cluster);
        });
  }

  /** For a writer that may add to a finished job. */
  public static <T> T underLease(
      Destination<?> destination, Cluster cluster, Function<Lease, T> writer) {
    try (Lease lease =
        Lease.take(
            destination.folder(), cluster.settings().leaseTerm(), cluster.progress()::note)) {
      return writer.apply(lease);
    }
  }

  private static <T> T leftAlone(T finished, Cluster cluster) {
    cluster
        .progress()
        .note("this job is finished already; %s runs it again".formatted(Setting.OVERWRITE));
    return finished;
  }
}
