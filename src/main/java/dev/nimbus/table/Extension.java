package dev.nimbus.table;

import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.plan.Series;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A finished one-heap table, as the beginning of a longer one in the same folder. */
public record Extension(Table old) {
  /** More files than this are not worth keeping the old ones for. */
  private static final long MOST_BLOCKS = 4096;

  /** The longer plan in the old blocks, so that their files can stay. */
  public Plan inOldBlocks(Plan longer) {
    Plan kept = new Plan(longer.problem(), longer.method(), old.plan().shape());
    return kept.tiling().blocks() <= Math.max(MOST_BLOCKS, longer.tiling().blocks())
        ? kept
        : longer;
  }

  /** Continues a tape with what the table holds. */
  public void copy(Series series, Tape tape) throws IOException {
    StoredSeries.copy(old, series, tape, old.problem().largestHeap());
  }

  /** Counts the table's full blocks as finished blocks of the draft, if they are the same. */
  public void adopt(Draft draft, Plan longer, List<Tape> tapes) throws IOException {
    if (old.problem().storesSequence() || !Arrays.equals(longer.shape(), old.plan().shape())) {
      return;
    }
    long side = longer.shape()[0];
    for (long block = 0; block < old.problem().space().size() / side; block++) {
      Map<Part, TableFile> files = new TreeMap<>();
      for (Part part : Part.values()) {
        old.file(part, block).ifPresent(file -> files.put(part, file));
      }
      draft.commit(new Receipt(block, totals(tapes, block * side, side), files, List.of()));
    }
  }

  private Totals totals(List<Tape> tapes, long from, long rows) {
    Problem problem = old.problem();
    Tally tally = new Tally(problem);
    tapes
        .get(0)
        .scan(
            from,
            from + rows,
            (first, grundy, count) -> {
              long[] remoteness = new long[problem.remoteness() ? count : 0];
              tapes.get(tapes.size() - 1).read(first, remoteness, remoteness.length);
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
