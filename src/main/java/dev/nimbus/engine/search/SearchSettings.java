package dev.nimbus.engine.search;

import dev.nimbus.core.Memory;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.spark.Cluster;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where a search may run, and for how long.
 *
 * @param time for one question, or null for the usual limit
 * @param out the folder that keeps what is known; with one, there is usually no limit
 * @param bytes the most memory for its table
 */
public record SearchSettings(
    Cluster cluster, @Nullable Duration time, @Nullable Folder out, long bytes) {
  public SearchSettings(Cluster cluster, @Nullable Duration time, @Nullable Folder out) {
    this(cluster, time, out, Memory.NIMBER_SEARCH.bytes());
  }

  /** The same, with this limit unless it has a limit or a folder. */
  public SearchSettings usually(Duration limit) {
    return new SearchSettings(cluster, time == null && out == null ? limit : time, out, bytes);
  }
}
