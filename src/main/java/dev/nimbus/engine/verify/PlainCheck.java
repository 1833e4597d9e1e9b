package dev.nimbus.engine.verify;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.plain.BlockValues;
import dev.nimbus.engine.plain.OptionValues;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.read.StoredRows;
import dev.nimbus.table.format.Results;
import java.util.function.IntConsumer;

/**
 * Derives each position from the stored values of its listed options. {@link OptionValues} checks
 * that they descend, without which wrong values could vouch for each other.
 */
public final class PlainCheck {
  private PlainCheck() {}

  public static void run(BlockTable table, long id, Results expected) {
    Problem problem = table.problem();
    Tiling tiling = table.plan().tiling();
    Definition definition = new Definition(problem.misere());
    IntConsumer visit =
        new OptionValues(problem, tiling, id, stored(table, id), other -> stored(table, other))
            .visiting(definition::option);
    Block block = tiling.block(id);
    long[] position = new long[problem.space().columns().size()];
    long[] grundy = new long[1];
    long[] remoteness = new long[1];
    for (int offset = 0; offset < block.size(); offset++) {
      block.positionAt(offset, position);
      if (!problem.space().contains(position)) {
        continue;
      }
      visit.accept(offset);
      definition.conclude();
      grundy[0] = definition.grundy();
      remoteness[0] = definition.remoteness();
      expected.values(position, 0, 1, grundy, remoteness);
    }
  }

  /** A table of P-positions alone reads as values 0 and 1. */
  private static BlockValues stored(BlockTable table, long id) {
    Problem problem = table.problem();
    Block block = table.plan().tiling().block(id);
    long[] position = new long[problem.space().columns().size()];
    long[] grundy = new long[block.size()];
    long[] remoteness = new long[problem.remoteness() ? block.size() : 0];
    StoredRows rows = new StoredRows(table, problem.mainPart(), id);
    for (int offset = 0; offset < grundy.length; offset++) {
      block.positionAt(offset, position);
      grundy[offset] = problem.space().contains(position) ? rows.take(position) : 0;
      if (problem.remoteness()) {
        remoteness[offset] = rows.remoteness();
      }
    }
    rows.expectEnd();
    return BlockValues.of(grundy, remoteness);
  }
}
