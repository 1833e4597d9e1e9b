package dev.nimbus.engine.spark;

import dev.nimbus.core.storage.WordStore;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.collections4.map.ReferenceMap;

/**
 * What the tasks of a job share within one process. An entry can always be made again, so it stays
 * only until the memory is needed.
 */
public final class ProcessCache {
  private static final Map<List<Object>, Object> ENTRIES = new ReferenceMap<>();

  private ProcessCache() {}

  /** The job is known by its store, and the entry by its type. */
  public static <T> T get(WordStore job, Class<T> type, Supplier<T> make) {
    synchronized (ENTRIES) {
      return type.cast(ENTRIES.computeIfAbsent(List.of(job.describe(""), type), key -> make.get()));
    }
  }
}
