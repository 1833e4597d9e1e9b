package dev.nimbus.engine.plain;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.MexRule;
import dev.nimbus.core.RadixOrder;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.options.BlockValues;
import dev.nimbus.engine.plain.options.OptionValues;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.ref.SoftReference;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;

/**
 * Solves a tile of any game by the definition (Sprague 1935, Grundy 1939). If this process can hold
 * the whole table, that is usually a {@link SweepKernel}. Otherwise the positions are taken in the
 * order of their rank, and only the values that they need are read from earlier blocks.
 */
final class PlainKernel {
  /** The arrays of a thread's last tile, as fresh pages would cost more than a few options do. */
  private static final ThreadLocal<SoftReference<Values>> SPARE =
      ThreadLocal.withInitial(() -> new SoftReference<>(null));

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
    Values spare = SPARE.get().get();
    boolean fits =
        spare != null && spare.rows() == block.size() && spare.goal().equals(problem.goal());
    values = spare != null && fits ? spare : Values.of(problem.goal(), block.size());
    SPARE.set(new SoftReference<>(values));
  }

  void solve(Results results) {
    BitSet known = SmallerTable.copy(problem, block::positionAt, values);
    boolean swept =
        problem.descendsByOrder()
            && ArrayMex.run(
                problem, exchange.store(), new SweepKernel(plan, exchange, values, known)::solve);
    if (!swept) {
      solveByRank(known);
    }
    results.block(block, values, position);
    LongArrayList message = new LongArrayList();
    BlockValues.of(values).write(message);
    exchange.send(BlockExchange.EVERYONE, message);
  }

  private void solveByRank(BitSet known) {
    LongFunction<BlockValues> earlier =
        from -> BlockValues.read(exchange.published(from), problem.goal());
    MexRule rule = new MexRule(problem.goal());
    BlockValues own = BlockValues.over(values);
    IntConsumer visit =
        new OptionValues(problem, plan.tiling(), exchange.block(), own, earlier).visiting(rule);
    for (int offset : byRank()) {
      if (known.get(offset)) {
        continue;
      }
      Cancellation.check();
      visit.accept(offset);
      values.set(offset, rule.conclude(), 0);
    }
  }

  private int[] byRank() {
    long[] ranks = new long[block.size()];
    for (int offset = 0; offset < ranks.length; offset++) {
      block.positionAt(offset, position);
      ranks[offset] = problem.game().rank(position);
    }
    return RadixOrder.of(ranks, ranks.length);
  }
}
