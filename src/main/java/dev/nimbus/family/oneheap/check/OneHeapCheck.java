package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.verify.BlockCheck;
import dev.nimbus.engine.verify.TableCheck;
import dev.nimbus.engine.verify.VerifyJob;
import dev.nimbus.family.oneheap.OneHeapTable;
import dev.nimbus.family.oneheap.SequenceSpec;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import java.io.Serializable;

/**
 * Checks a table that was made from the values of a single heap: first those, and then its rows.
 */
public record OneHeapCheck(OneHeapTable table) implements TableCheck, Serializable {
  @Override
  public void checkRows(VerifyJob job) {
    if (table.problem().storesSequence()
        && table.table().checkedPages(Part.SEQUENCE, 0).mapToLong(Page::rows).sum()
            != table.problem().largestHeap() + 1) {
      throw Failure.damaged(
          table.table().folder().path(Part.SEQUENCE.path(0)) + " has not one row for each heap");
    }
    for (SequenceSpec spec : table.problem().sequences()) {
      new SequenceCheck(job, table, spec).run();
    }
    new BlockCheck(table).checkRows(job);
  }

  /** The split of a single heap leaves the table, so its game is sampled on that heap. */
  @Override
  public void checkSample(VerifyJob job) {
    if (!table.problem().game().splits()) {
      new BlockCheck(table).checkSample(job);
      return;
    }
    SequenceSpec spec = table.problem().sequences().get(0);
    WordStore store = job.store();
    job.sample(
        (seed, count) -> HeapCheck.sample(spec, table.problem().read(spec, store), seed, count));
  }
}
