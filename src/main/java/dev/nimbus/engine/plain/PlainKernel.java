package dev.nimbus.engine.plain;

import dev.nimbus.core.MexRule;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.exchange.BlockExchange;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * Solves any game by the definition (Sprague 1935, Grundy 1939): positions are taken in the order
 * of their rank, so that every option has its value already, and each gets the mex of those.
 */
final class PlainKernel {
  private PlainKernel() {}

  static void solve(Plan plan, long id, BlockExchange exchange, Results results) {
    Problem problem = plan.problem();
    Tiling tiling = plan.tiling();
    Block block = tiling.block(id);
    long[] position = new long[problem.space().columns().size()];
    long[] grundy = new long[block.size()];
    long[] remoteness = new long[problem.remoteness() ? block.size() : 0];
    LongFunction<BlockValues> earlier = from -> BlockValues.read(exchange.published(from));
    MexRule rule = new MexRule(problem.misere());
    IntConsumer visit =
        new OptionValues(problem, tiling, id, BlockValues.over(grundy, remoteness), earlier)
            .visiting(rule);
    for (int offset : byRank(problem.game(), block, position)) {
      visit.accept(offset);
      long value = rule.conclude();
      // Outcomes alone take one bit a position between blocks.
      grundy[offset] = problem.pOnly() ? Math.min(value, 1) : value;
      if (problem.remoteness()) {
        remoteness[offset] = rule.remoteness();
      }
    }
    results.block(block, grundy, remoteness, position);
    LongArrayList message = new LongArrayList();
    BlockValues.of(grundy, remoteness).write(message);
    exchange.send(BlockExchange.EVERYONE, message);
  }

  private static int[] byRank(Game game, Block block, long[] position) {
    long[] ranks = new long[block.size()];
    for (int offset = 0; offset < ranks.length; offset++) {
      block.positionAt(offset, position);
      ranks[offset] = game.rank(position);
    }
    int[] order = IntStream.range(0, ranks.length).toArray();
    LongArrays.radixSortIndirect(order, ranks, true);
    return order;
  }
}
