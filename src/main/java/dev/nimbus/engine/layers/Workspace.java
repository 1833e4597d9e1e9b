package dev.nimbus.engine.layers;

import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.table.commit.PendingTable;
import java.io.Serializable;

/**
 * What the tasks of a {@link LayerJob} work on.
 *
 * @param capacity about the most positions in a chunk
 * @param mostOptions of one position, which a task must hold at once
 */
record Workspace(Problem problem, PendingTable pending, int capacity, int mostOptions)
    implements Serializable {
  int columns() {
    return problem.space().box().axes();
  }

  ScratchFile file(String name) {
    return new ScratchFile(pending.folder(), pending.path("layers/" + name));
  }

  void delete(String name) {
    pending.folder().delete(file(name).name());
  }
}
