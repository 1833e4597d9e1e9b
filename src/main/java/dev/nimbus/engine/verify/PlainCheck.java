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
  private final BlockTable table;
  private final Problem problem;
  private final Tiling tiling;
  private final long id;

  private final Definition definition;

  public PlainCheck(BlockTable table, long id) {
    this.table = table;
    this.id = id;
    problem = table.problem();
    tiling = table.plan().tiling();

    definition = new Definition(problem.misere());
  }

  public void run(Results expected) {
    IntConsumer visit =
        new OptionValues(problem, tiling, id, stored(id), this::stored)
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
  private BlockValues stored(long blockId) {
    Block block = tiling.block(blockId);
    long[] position = new long[problem.space().columns().size()];
    long[] grundy = new long[block.size()];
    long[] remoteness = new long[problem.remoteness() ? block.size() : 0];
    StoredRows rows = new StoredRows(table, problem.mainPart(), blockId);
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
