package dev.nimbus.family.oneheap.check;

import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.period.ValueSequence;
import dev.nimbus.family.oneheap.sequence.SequenceSpec;
import dev.nimbus.family.oneheap.sequence.StoredSequence;
import dev.nimbus.table.format.Results;
import java.util.List;

/** Derives each position of a block as the sum of its heaps, whose own values have passed. */
public final class SumCheck {
  private static final int PIECE = 1 << 12;

  private SumCheck() {}

  public static void run(
      Plan plan, List<SequenceSpec> specs, long id, BlockExchange exchange, Results expected) {
    Problem problem = plan.problem();
    ValueSequence values = StoredSequence.read(problem, specs.get(0), exchange.store());
    ValueSequence distances =
        specs.size() > 1 ? StoredSequence.read(problem, specs.get(1), exchange.store()) : values;
    Block block = plan.tiling().block(id);
    long[] position = new long[plan.problem().space().columns().size()];
    Values row = Values.of(problem.goal(), PIECE);
    long[] grundy = row.grundy();
    int last = position.length - 1;
    for (int offset = 0, count; offset < block.size(); offset += count) {
      block.positionAt(offset, position);
      count = Math.min(PIECE, block.runFrom(position));
      values.read(position[last], grundy, count);
      for (int heap = 0; heap < last; heap++) {
        long other = values.get(position[heap]);
        for (int i = 0; i < count; i++) {
          grundy[i] ^= other;
        }
      }
      if (row.width() > 1) {
        distances.read(position[0], row.remoteness(), count);
      }
      expected.values(position, 0, count, row);
    }
  }
}
