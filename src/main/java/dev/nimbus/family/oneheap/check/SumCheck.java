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
  private SumCheck() {}

  public static void run(
      Plan plan, List<SequenceSpec> specs, long id, BlockExchange exchange, Results expected) {
    Problem problem = plan.problem();
    ValueSequence values = StoredSequence.read(problem, specs.get(0), exchange.store());
    ValueSequence distances =
        specs.size() > 1 ? StoredSequence.read(problem, specs.get(1), exchange.store()) : values;
    Block block = plan.tiling().block(id);
    long[] position = new long[plan.problem().space().columns().size()];
    Values row = Values.of(plan.problem().goal(), 1);
    long[] grundy = row.grundy();
    for (int offset = 0; offset < block.size(); offset++) {
      block.positionAt(offset, position);
      grundy[0] = 0;
      for (long heap : position) {
        grundy[0] ^= values.get(heap);
      }
      if (row.width() > 1) {
        row.remoteness()[0] = distances.get(position[0]);
      }
      expected.values(position, 0, 1, row);
    }
  }
}
