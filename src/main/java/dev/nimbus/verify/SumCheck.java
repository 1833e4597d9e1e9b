package dev.nimbus.verify;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Series;
import dev.nimbus.space.Block;
import dev.nimbus.space.Results;
import java.util.List;

/** Derives each position of a block as the sum of its heaps, whose own values have passed. */
final class SumCheck {
  private SumCheck() {}

  static void run(Plan plan, long id, Mailbox mailbox, Results expected) {
    List<Series> series = plan.problem().series();
    Tape values = mailbox.tape(series.get(0).label());
    Tape distances = series.size() > 1 ? mailbox.tape(series.get(1).label()) : values;
    Block block = plan.tiling().block(id);
    long[] position = new long[plan.problem().space().columns().size()];
    long[] grundy = new long[1];
    long[] remoteness = new long[1];
    for (int offset = 0; offset < block.size(); offset++) {
      block.positionAt(offset, position);
      grundy[0] = 0;
      for (long heap : position) {
        grundy[0] ^= values.get(heap);
      }
      remoteness[0] = distances.get(position[0]);
      expected.values(position, 0, 1, grundy, remoteness);
    }
  }
}
