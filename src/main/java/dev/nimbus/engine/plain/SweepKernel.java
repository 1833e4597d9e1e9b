package dev.nimbus.engine.plain;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.RadixOrder;
import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.MoveCheck;
import dev.nimbus.core.space.Numbering;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.options.BlockValues;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.game.Game;
import java.util.BitSet;
import java.util.function.Supplier;

/**
 * Solves a tile of a table that this process can hold whole, for a game with the usual rank in
 * which nothing grows. Every move then leads the same way in the table's order, so one sweep the
 * other way meets each option before its position. Any other built-in game is taken by rank.
 */
final class SweepKernel {
  private final Problem problem;
  private final Tiling tiling;
  private final BlockExchange exchange;
  private final Block block;
  private final Numbering numbering;
  private final long[] position;
  private final Values values;
  private final BitSet known;

  /** It fills the rows, at the offsets that are not known already. */
  SweepKernel(Plan plan, BlockExchange exchange, Values values, BitSet known) {
    problem = plan.problem();
    tiling = plan.tiling();
    this.exchange = exchange;
    this.values = values;
    this.known = known;
    block = tiling.block(exchange.block());
    numbering = problem.space().numbering().orElseThrow();
    position = new long[tiling.box().axes()];
  }

  void solve(WholeTable table, Supplier<ArrayMex> workers) {
    ArrayMex mex = workers.get();
    if (problem.descendsByOrder()) {
      sweepRuns(table, mex);
    } else {
      for (int offset : byRank(problem.game(), block, position)) {
        block.positionAt(offset, position);
        sweep(table, mex, offset, 1, 0);
      }
    }
    table.once(exchange.block(), () -> {});
  }

  /** The offsets of a block. {@code position} is scratch space. */
  static int[] byRank(Game game, Block block, long[] position) {
    long[] ranks = new long[block.size()];
    for (int offset = 0; offset < ranks.length; ) {
      Cancellation.check();
      block.positionAt(offset, position);
      for (int end = offset + block.runFrom(position);
          offset < end;
          position[position.length - 1]++) {
        ranks[offset++] = game.rank(position);
      }
    }
    return RadixOrder.of(ranks, ranks.length);
  }

  private void sweepRuns(WholeTable table, ArrayMex mex) {
    int step = numbering.drift() == Numbering.Drift.FALLS ? 1 : -1;
    for (int offset = 0; offset < block.size(); ) {
      Cancellation.check();
      block.positionAt(offset, position);
      int length = block.runFrom(position);
      int first = step > 0 ? 0 : length - 1;
      position[position.length - 1] += first;
      sweep(table, mex, offset + first, length, step);
      offset += length;
    }
  }

  private void sweep(WholeTable table, ArrayMex mex, int first, int length, int step) {
    for (int done = 0, offset = first; done < length; done++, offset += step) {
      if (!known.get(offset)) {
        long value = mex.valueOf(position);
        mex.store(value == ArrayMex.UNKNOWN ? afterLoading(table, mex) : value, values, offset);
      }
      table.set(numbering.indexOf(position), values, offset);
      position[position.length - 1] += step;
    }
  }

  /** Names the mistake in the rules, or else reads the blocks that other processes solved. */
  private long afterLoading(WholeTable table, ArrayMex mex) {
    MoveCheck check = new MoveCheck(problem.game(), problem.space());
    check.list(
        position,
        option -> {
          long id = tiling.blockOf(option);
          if (id != exchange.block()) {
            table.once(id, () -> load(table, id));
          }
        });
    long value = mex.valueOf(position);
    if (value == ArrayMex.UNKNOWN) {
      throw check.unrepeatable();
    }
    return value;
  }

  private void load(WholeTable table, long id) {
    BlockValues loaded = BlockValues.read(exchange.published(id), problem.goal());
    Block earlier = tiling.block(id);
    long[] other = new long[position.length];
    for (int offset = 0; offset < earlier.size(); offset++) {
      earlier.positionAt(offset, other);
      table.set(numbering.indexOf(other), loaded, offset);
    }
  }
}
