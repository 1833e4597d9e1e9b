package dev.nimbus.table.commit;

import dev.nimbus.core.storage.Folder;
import java.util.Optional;

/**
 * A folder that a job is to fill, and that it must not spoil.
 *
 * @param <T> what the folder says of a finished job
 */
public interface Destination<T> {
  Folder folder();

  /**
   * The result, if this very job is finished already and is to be left alone. Refuses any conflict.
   */
  Optional<T> finished();

  /** What removes the leftovers of a finished job that was cut short while it tidied up, if any. */
  default Optional<Runnable> tidying(T finished) {
    return Optional.empty();
  }
}
