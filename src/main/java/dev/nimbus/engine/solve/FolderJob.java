package dev.nimbus.engine.solve;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.commit.Lease;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job that fills a folder: with a table, a series or a survey. A {@link FolderRun} runs it.
 *
 * @param <T> what the folder says of the finished job
 */
public interface FolderJob<T> {
  Folder folder();

  /**
   * The result, if the folder holds this very job, finished and whole, and it is to be left alone.
   * It refuses a folder that the job may not write, and changes nothing.
   */
  Optional<T> finished();

  /** What removes the leftovers of a finished job that was cut short while it tidied up, if any. */
  default Optional<Runnable> tidying(T finished) {
    return Optional.empty();
  }

  /** Why it should not begin, if it should not. */
  default @Nullable String obstacle() {
    return null;
  }

  /** Keeps what can be trusted of an earlier run, computes the rest, and commits the whole. */
  T write(Lease lease);
}
