package dev.nimbus.family.oneheap.sequence;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Measure;
import dev.nimbus.core.Memory;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.parquet.RowFile;

/** Reads the one-heap sequence back from a table that was made from it. */
public final class StoredSequence {
  private final BlockTable table;
  private final Part part;
  private final ValueSequence sequence;

  private StoredSequence(BlockTable table, ValueSequence sequence) {
    this.table = table;
    this.sequence = sequence;
    part = table.problem().schema().has(Part.SEQUENCE) ? Part.SEQUENCE : table.problem().mainPart();
  }

  /** Continues a sequence up to at least this heap. It fails if a row is missing or repeated. */
  public static void copy(BlockTable table, SequenceSpec spec, ValueSequence sequence, long max) {
    if (sequence.size() <= max) {
      new StoredSequence(table, sequence).copy(spec.measure() == Measure.REMOTENESS ? 2 : 1, max);
    }
  }

  private void copy(int column, long max) {
    long[] first = {sequence.size()};
    Tiling tiling = table.plan().tiling();
    Page spent = null;
    boolean oneFile = part == Part.SEQUENCE;
    long end = oneFile ? 1 : tiling.blocks();
    for (long block = oneFile ? 0 : tiling.blockOf(first);
        block < end && sequence.size() <= max;
        block++) {
      RowFile file = table.table().open(part, block).orElse(null);
      for (int page = file == null ? 0 : Math.max(0, file.pageOf(first));
          file != null && page < file.pages() && sequence.size() <= max;
          page++) {
        spent = file.page(page, spent);
        take(spent, column, first[0]);
      }
    }
    skipTo(max + 1);
  }

  /** Whether its rows are just the next heaps, with no negative value. */
  private boolean continues(Page page, int column) {
    long[] heaps = page.columns()[0];
    long[] values = page.columns()[column];
    long first = sequence.size();
    long amiss = (table.problem().space().box().largest() + 1 - first - page.rows()) >>> 63;
    for (int row = 0; row < page.rows(); row++) {
      amiss |= (heaps[row] ^ (first + row)) | values[row] >>> 63;
    }
    return amiss == 0;
  }

  private void take(Page page, int column, long start) {
    if (part != Part.P_POSITIONS && continues(page, column)) {
      sequence.append(page.columns()[column], 0, page.rows());
      return;
    }
    for (int row = 0; row < page.rows(); row++) {
      long heap = page.get(0, row);
      if (heap >= start) {
        if (heap < sequence.size() || heap > table.problem().space().box().largest()) {
          throw wrong(
              heap, heap < sequence.size() ? "has a repeated row" : "has a row where none belongs");
        }
        skipTo(heap);
        long value = part == Part.P_POSITIONS ? 0 : page.get(column, row);
        if (value < 0) {
          throw wrong(heap, "has a negative value");
        }
        sequence.append(value);
      }
    }
  }

  /** Only a list of P-positions may leave heaps out. */
  private void skipTo(long heap) {
    while (sequence.size() < heap) {
      if (part != Part.P_POSITIONS) {
        throw wrong(sequence.size(), "has no row");
      }
      sequence.append(1);
    }
  }

  private Failure wrong(long heap, String cause) {
    return Failure.damaged(
        "position %d %s (%s)".formatted(heap, cause, table.table().folder().path(part.folder())));
  }

  /** Reads one of a problem's sequences from the store in which a job has completed it. */
  public static ValueSequence read(Problem problem, SequenceSpec spec, WordStore store) {
    long bytes = Memory.SEQUENCE_CACHE.bytesATask();
    return ValueSequence.reading(store, spec.label(), problem.space().box().largest() + 1, bytes);
  }
}
