package dev.nimbus.kernel;

import dev.nimbus.exchange.BlockValues;
import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.Neighbourhood;
import dev.nimbus.mex.Mex;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.Block;
import dev.nimbus.space.Results;
import dev.nimbus.space.Tiling;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Solves any game from its list of options, in layers of equal rank. */
final class PlainKernel implements Kernel, Neighbourhood.Visitor {
  private static final long NO_LOSS = Long.MAX_VALUE;

  private final Problem problem;
  private final Mailbox mailbox;
  private final Results results;
  private final Block block;
  private final IntConsumer visit;
  private final long[] position;
  private final long[] grundy;
  private final long[] remoteness;
  private final Mex mex = new Mex();
  private long nearestLoss;
  private long farthest;

  PlainKernel(Plan plan, long id, Mailbox mailbox, Results results) {
    this.mailbox = mailbox;
    this.results = results;
    problem = plan.problem();
    Tiling tiling = plan.tiling();
    block = tiling.block(id);
    position = new long[problem.space().columns().size()];
    grundy = new long[block.size()];
    remoteness = new long[problem.remoteness() ? block.size() : 0];
    LongFunction<BlockValues> earlier = from -> BlockValues.read(mailbox.published(from));
    visit =
        new Neighbourhood(
                problem.game(),
                problem.space(),
                tiling,
                id,
                BlockValues.over(grundy, remoteness),
                earlier)
            .visiting(this);
  }

  @Override
  public void solve() {
    for (int offset : byRank()) {
      solveAt(offset);
    }
    block.report(grundy, remoteness, position, results);
    LongArrayList letter = new LongArrayList();
    BlockValues.of(grundy, remoteness).write(letter);
    mailbox.send(Mailbox.EVERYONE, letter);
  }

  private int[] byRank() {
    long[] ranks = new long[block.size()];
    for (int offset = 0; offset < ranks.length; offset++) {
      block.positionAt(offset, position);
      ranks[offset] = problem.game().rank(position);
    }
    int[] order = IntStream.range(0, ranks.length).toArray();
    LongArrays.radixSortIndirect(order, ranks, true);
    return order;
  }

  private void solveAt(int offset) {
    nearestLoss = NO_LOSS;
    farthest = -1;
    visit.accept(offset);
    boolean terminal = farthest < 0;
    long value = mex.take() + (terminal && problem.misere() ? 1 : 0);
    // Outcomes alone take one bit a position between blocks.
    grundy[offset] = problem.pOnly() ? Math.min(value, 1) : value;
    if (problem.remoteness()) {
      remoteness[offset] = 1 + (nearestLoss == NO_LOSS ? farthest : nearestLoss);
    }
  }

  @Override
  public void option(long value, long distance) {
    mex.add(value);
    farthest = Math.max(farthest, distance);
    nearestLoss = value == 0 ? Math.min(nearestLoss, distance) : nearestLoss;
  }
}
