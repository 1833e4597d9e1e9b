package dev.nimbus.engine.plain.check;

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
  private final Plan plan;
  private final StoredBlocks rows;
  private final Problem problem;
  private final long id;
  private final Block block;
  private final long[] position;
  private final long[] grundy;
  private final long[] remoteness;

  /** Concludes the definition at a position of the block. */
  private interface Derivation {
    Definition at(int offset, long[] position);
  }

  private PlainCheck(Plan plan, StoredBlocks rows, long id) {
    this.plan = plan;
    this.rows = rows;
    this.id = id;
    problem = plan.problem();
    block = plan.tiling().block(id);
    position = new long[problem.space().columns().size()];
    grundy = new long[block.size()];
    remoteness = new long[problem.remoteness() ? block.size() : 0];
  }

  public static void run(
      Plan plan, Timing timing, BlockExchange exchange, StoredBlocks rows, Results expected) {
    PlainCheck check = new PlainCheck(plan, rows, exchange.block());
    if (!WholeTable.run(
        plan.problem(),
        timing,
        exchange.store(),
        ArrayCheck.class,
        stored -> new ArrayCheck(plan, timing, rows, stored),
        check::inArrays)) {
      check.throughStorage();
    }
    check.report(expected);
  }

  private void inArrays(WholeTable stored, Supplier<ArrayCheck> workers) {
    ArrayCheck check = workers.get();
    deriveAll((offset, at) -> check.derive(at));
  }

  private void throughStorage() {
    Definition definition = new Definition(problem.misere());
    IntConsumer visit =
        new OptionValues(problem, plan.tiling(), id, stored(id), this::stored)
            .visiting(definition::option);
    deriveAll(
        (offset, at) -> {
          visit.accept(offset);
          definition.conclude();
          return definition;
        });
  }

  /** The tiles of a line kernel hold unsorted positions too, which get the value -1. */
  private void deriveAll(Derivation derivation) {
    Space space = problem.space();
    for (int offset = 0; offset < grundy.length; ) {
      block.positionAt(offset, position);
      for (int end = offset + block.runFrom(position); offset < end; offset++) {
        Definition derived = space.contains(position) ? derivation.at(offset, position) : null;
        grundy[offset] = derived == null ? -1 : derived.grundy();
        if (derived != null && remoteness.length > 0) {
          remoteness[offset] = derived.remoteness();
        }
        position[position.length - 1]++;
      }
    }
  }

  private void report(Results expected) {
    for (int offset = 0; offset < grundy.length; ) {
      block.positionAt(offset, position);
      int end = offset + block.runFrom(position);
      position[position.length - 1] -= offset;
      while (offset < end && grundy[offset] < 0) {
        offset++;
      }
      expected.values(position, offset, end, grundy, remoteness);
      offset = end;
    }
  }

  private BlockValues stored(long other) {
    int size = plan.tiling().block(other).size();
    long[] values = new long[size];
    long[] plies = new long[problem.remoteness() ? size : 0];
    rows.read(
        other,
        (at, offset, value, distance) -> {
          values[offset] = value;
          if (plies.length > 0) {
            plies[offset] = distance;
          }
        });
    return BlockValues.of(values, plies);
  }
}
