package dev.nimbus.family.oneheap.solve;

import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.sequence.StoredSequence;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Gives each position the XOR of the values of its heaps (Sprague 1935, Grundy 1939), from the
 * finished one-heap sequence.
 */
public final class SumKernel {
  private static final int PIECE = 1 << 12;

  private SumKernel() {}

  public static void solve(
      Plan plan, List<SequenceSpec> specs, long id, BlockExchange exchange, Results results) {
    Problem problem = plan.problem();
    List<ValueSequence> sequences =
        specs.stream().map(spec -> StoredSequence.read(problem, spec, exchange.store())).toList();
    ValueSequence values = sequences.get(0);
    Block block = plan.tiling().block(id);
    long[] position = new long[problem.space().columns().size()];
    int last = position.length - 1;
    long rowEnd = plan.tiling().tile(id).high()[last] + 1;
    Values piece = Values.of(problem.goal(), PIECE);
    long[] grundy = piece.grundy();
    for (int offset = 0; offset < block.size(); ) {
      block.positionAt(offset, position);
      long others = 0;
      for (int heap = 0; heap < last; heap++) {
        others ^= values.get(position[heap]);
      }
      int count = (int) Math.min(PIECE, rowEnd - position[last]);
      values.read(position[last], grundy, count);
      for (int i = 0; i < count; i++) {
        grundy[i] ^= others;
      }
      if (problem.remoteness()) {
        sequences.get(1).read(position[last], piece.remoteness(), count);
      }
      results.values(position, 0, count, piece);
      offset += count;
    }
    if (id == 0 && problem.schema().has(Part.SEQUENCE)) {
      for (long first = 0; first < values.size(); first += Results.PAGE_ROWS) {
        long[] heaps =
            LongStream.range(first, Math.min(first + Results.PAGE_ROWS, values.size())).toArray();
        long[] page = new long[heaps.length];
        values.read(first, page, page.length);
        results.rows(Part.SEQUENCE, List.of(Ids.ofNumbers(heaps), Ids.ofNumbers(page)));
      }
    }
  }
}
