package dev.nimbus.verify;

import dev.nimbus.exchange.BlockValues;
import dev.nimbus.exchange.Neighbourhood;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.Block;
import dev.nimbus.space.Results;
import dev.nimbus.space.Tiling;
import dev.nimbus.table.Part;
import dev.nimbus.table.Table;
import java.util.function.IntConsumer;

/**
 * Derives each position from the stored values of its listed options. {@link Neighbourhood} checks
 * that they descend, without which wrong values could vouch for each other.
 */
final class PlainCheck {
  private final Table table;
  private final Problem problem;
  private final Tiling tiling;
  private final long id;

  private final Definition definition;

  PlainCheck(Table table, long id) {
    this.table = table;
    this.id = id;
    problem = table.problem();
    tiling = table.plan().tiling();

    definition = new Definition(problem.misere());
  }

  void run(Results expected) {
    IntConsumer visit =
        new Neighbourhood(problem.game(), problem.space(), tiling, id, stored(id), this::stored)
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
    Part part = Part.main(problem);
    StoredRows rows = new StoredRows(table, part, blockId);
    for (int offset = 0; offset < grundy.length; offset++) {
      block.positionAt(offset, position);
      if (!problem.space().contains(position)) {
        continue;
      }
      if (!rows.isAt(position) && problem.valueOfAbsent(position) >= 0) {
        grundy[offset] = problem.valueOfAbsent(position);
        continue;
      }
      rows.expect(position);
      grundy[offset] =
          problem.pOnly() ? 0 : problem.valueOf(rows.value(0), position[position.length - 1]);
      if (problem.remoteness()) {
        remoteness[offset] = rows.value(1);
      }
      rows.advance();
    }
    rows.expectEnd();
    return BlockValues.of(grundy, remoteness);
  }
}
