package dev.nimbus.engine.plain;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.MexRule;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.options.BlockValues;
import dev.nimbus.engine.plain.options.OptionValues;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;

/**
 * Solves a tile of any game by the definition (Sprague 1935, Grundy 1939). If this process can hold
 * the whole table, that is usually a {@link SweepKernel}. Otherwise the positions are taken in the
 * order of their rank, and only the values that they need are read from earlier blocks.
 */
final class PlainKernel {
  private final Plan plan;
  private final Problem problem;
  private final BlockExchange exchange;
  private final Block block;
  private final long[] position;
  private final Values values;

  PlainKernel(Plan plan, BlockExchange exchange) {
    this.plan = plan;
    this.exchange = exchange;
    problem = plan.problem();
    block = plan.tiling().block(exchange.block());
    position = new long[problem.space().columns().size()];
    values = Values.recycled(problem.goal(), block.size());
  }

  void solve(Results results) {
    BitSet known = SmallerTable.copy(problem, block::positionAt, values);
    boolean swept =
        problem.isSweptInArrays()
            && ArrayMex.run(
                problem, exchange.store(), new SweepKernel(plan, exchange, values, known)::solve);
    if (!swept) {
      solveByRank(known);
    }
    results.block(block, values, position);
    LongArrayList message = new LongArrayList();
    BlockValues.of(values).write(message);
    exchange.send(BlockExchange.EVERYONE, message);
    values.recycle();
  }

  private void solveByRank(BitSet known) {
    LongFunction<BlockValues> earlier =
        from -> BlockValues.read(exchange.published(from), problem.goal());
    MexRule rule = new MexRule(problem.goal());
    BlockValues own = BlockValues.over(values);
    IntConsumer visit =
        new OptionValues(problem, plan.tiling(), exchange.block(), own, earlier).visiting(rule);
    for (int offset : SweepKernel.byRank(problem.game(), block, position)) {
      if (known.get(offset)) {
        continue;
      }
      Cancellation.check();
      visit.accept(offset);
      values.set(offset, rule.conclude(), 0);
    }
  }
}
