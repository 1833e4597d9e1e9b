package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.Tape;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.Block;
import dev.nimbus.space.Results;
import java.util.List;

/** Gives each position the XOR of the values of its heaps, from the finished one-heap sequence. */
final class SumKernel implements Kernel {
  private static final int PIECE = 1 << 12;

  private final Problem problem;
  private final long id;
  private final Block block;
  private final long rowEnd;
  private final Results results;
  private final List<Tape> tapes;
  private final long[] position;

  SumKernel(Plan plan, long id, Mailbox mailbox, Results results) {
    this.id = id;
    this.results = results;
    problem = plan.problem();
    block = plan.tiling().block(id);
    position = new long[problem.space().columns().size()];
    rowEnd = plan.tiling().tile(id).high()[position.length - 1] + 1;
    tapes = problem.series().stream().map(series -> mailbox.tape(series.label())).toList();
  }

  @Override
  public void solve() {
    Tape values = tapes.get(0);
    int last = position.length - 1;
    long[] grundy = new long[PIECE];
    long[] remoteness = new long[PIECE];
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
        tapes.get(1).read(position[last], remoteness, count);
      }
      results.values(position, 0, count, grundy, remoteness);
      offset += count;
    }
    if (id == 0 && problem.storesSequence()) {
      values.scan(0, values.size(), results::sequence);
    }
  }
}
