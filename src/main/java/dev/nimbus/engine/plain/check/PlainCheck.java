package dev.nimbus.engine.plain.check;

import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.StoredBlocks;
import dev.nimbus.engine.model.Timing;
import dev.nimbus.engine.plain.options.BlockValues;
import dev.nimbus.engine.plain.options.OptionValues;
import dev.nimbus.engine.plain.options.WholeTable;
import dev.nimbus.table.format.Results;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Derives each position of a block from the stored values of its listed options: by an {@link
 * ArrayCheck} if this process can hold the whole table, and otherwise through {@link OptionValues}.
 */
public final class PlainCheck {
  private static final long NO_POSITION = -1;

  private final Plan plan;
  private final StoredBlocks rows;
  private final Problem problem;
  private final long id;
  private final Block block;
  private final long[] position;
  private final Values derived;

  /** Concludes the definition at a position of the block. */
  private interface Derivation {
    Values at(int offset, long[] position);
  }

  private PlainCheck(Plan plan, StoredBlocks rows, long id) {
    this.plan = plan;
    this.rows = rows;
    this.id = id;
    problem = plan.problem();
    block = plan.tiling().block(id);
    position = new long[problem.space().columns().size()];
    derived = Values.recycled(problem.goal(), block.size());
  }

  public static void run(
      Plan plan, Timing timing, BlockExchange exchange, StoredBlocks rows, Results expected) {
    PlainCheck check = new PlainCheck(plan, rows, exchange.block());
    if (!WholeTable.run(
        plan.problem(),
        timing,
        exchange.store(),
        ArrayCheck.class,
        stored -> new ArrayCheck(plan.problem(), timing, stored, null),
        check::inArrays)) {
      check.throughStorage();
    }
    check.report(expected);
    check.derived.recycle();
  }

  private void inArrays(WholeTable stored, Supplier<ArrayCheck> workers) {
    ArrayCheck check = workers.get();
    deriveAll((offset, at) -> check.derive(at, plan, rows));
  }

  private void throughStorage() {
    Definition definition = new Definition(problem.goal());
    IntConsumer visit =
        new OptionValues(problem, plan.tiling(), id, stored(id), this::stored).visiting(definition);
    deriveAll(
        (offset, at) -> {
          visit.accept(offset);
          return definition.conclude();
        });
  }

  /** The tiles of a line kernel hold unsorted positions too, which get no values. */
  private void deriveAll(Derivation derivation) {
    Space space = problem.space();
    for (int offset = 0; offset < derived.rows(); ) {
      block.positionAt(offset, position);
      for (int end = offset + block.runFrom(position); offset < end; offset++) {
        if (space.contains(position)) {
          derived.set(offset, derivation.at(offset, position), 0);
        } else {
          derived.grundy()[offset] = NO_POSITION;
        }
        position[position.length - 1]++;
      }
    }
  }

  private void report(Results expected) {
    for (int offset = 0; offset < derived.rows(); ) {
      block.positionAt(offset, position);
      int end = offset + block.runFrom(position);
      position[position.length - 1] -= offset;
      while (offset < end && derived.grundy(offset) == NO_POSITION) {
        offset++;
      }
      expected.values(position, offset, end, derived);
      offset = end;
    }
  }

  private BlockValues stored(long other) {
    Values values = Values.of(problem.goal(), plan.tiling().block(other).size());
    rows.read(other, (at, offset, row) -> values.set(offset, row, 0));
    return BlockValues.of(values);
  }
}
