package dev.nimbus.family.oneheap;

import dev.nimbus.engine.Problem;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.format.Tally;
import dev.nimbus.table.format.Totals;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A finished one-heap table, as the beginning of a longer one in the same folder. */
public record Extension(OneHeapTable old) {
  /** More files than this are not worth keeping the old ones for. */
  private static final long MOST_BLOCKS = 4096;

  /** The longer plan in the old blocks, so that their files can stay. */
  public Plan inOldBlocks(Plan longer) {
    Plan kept = new Plan(longer.problem(), longer.method(), old.plan().shape());
    return kept.tiling().blocks() <= Math.max(MOST_BLOCKS, longer.tiling().blocks())
        ? kept
        : longer;
  }

  /** Continues a sequence with what the table holds. */
  public void copy(SequenceSpec spec, ValueSequence sequence) {
    StoredSequence.copy(old, spec, sequence, old.problem().largestHeap());
  }

  /**
   * Counts the table's full blocks as finished blocks of the pending table, if they are the same.
   */
  public void adopt(PendingTable pending, Plan longer, List<ValueSequence> sequences) {
    if (old.problem().storesSequence() || !Arrays.equals(longer.shape(), old.plan().shape())) {
      return;
    }
    long side = longer.shape()[0];
    for (long block = 0; block < old.problem().space().size() / side; block++) {
      Map<Part, TableFile> files = new TreeMap<>();
      for (Part part : Part.values()) {
        old.table().file(part, block).ifPresent(file -> files.put(part, file));
      }
      pending.commit(new Receipt(block, totals(sequences, block * side, side), files, List.of()));
    }
  }

  private Totals totals(List<ValueSequence> sequences, long from, long rows) {
    Problem problem = old.problem();
    Tally tally = new Tally(problem.schema());
    sequences
        .get(0)
        .scan(
            from,
            from + rows,
            (first, grundy, count) -> {
              long[] remoteness = new long[problem.remoteness() ? count : 0];
              sequences.get(sequences.size() - 1).read(first, remoteness, remoteness.length);
              if (!problem.pOnly()) {
                tally.addValues(new long[] {first}, 0, count, grundy, remoteness);
              }
              for (int i = 0; i < count; i++) {
                if (grundy[i] == 0) {
                  tally.addLoss(new long[] {first + i});
                }
              }
            });
    return tally.totals();
  }
}
