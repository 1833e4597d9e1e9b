package dev.nimbus.family.board.check;

import dev.nimbus.core.Values;
import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.core.storage.PackedLongs;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.plain.check.Definition;
import dev.nimbus.engine.plain.options.BlockValues;
import dev.nimbus.family.board.space.BoardSpace;
import dev.nimbus.game.BoardGame;
import dev.nimbus.game.Placement;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Derives each position of a block of a board from its placements, one at a time. */
public final class MaskCheck {
  /** A placement, with the block to which it leads from this one. */
  private record Target(
      long needs,
      long takes,
      int to,
      Block block,
      PackedLongs grundy,
      @Nullable PackedLongs remoteness) {}

  private final BoardSpace board;
  private final Box tile;
  private final Block block;
  private final BlockExchange exchange;
  private final Definition definition;
  private final Values derived;
  private final Target[][] targetsByPlace;

  public MaskCheck(Plan plan, long id, BlockExchange exchange) {
    this.exchange = exchange;
    Problem problem = plan.problem();
    Tiling tiling = plan.tiling();
    board = (BoardSpace) problem.space();
    tile = tiling.tile(id);
    block = tiling.block(id);
    definition = new Definition(problem.goal());
    derived = Values.of(problem.goal(), block.size());
    Map<Long, BlockValues> known = new HashMap<>(Map.of(id, BlockValues.over(derived)));
    long taken = tile.low()[tile.axes() - 1];
    Function<Placement, Target> target =
        move -> {
          long next = tiling.blockOf(board.position(move.to(), taken | move.takes()));
          BlockValues values =
              known.computeIfAbsent(
                  next, from -> BlockValues.read(exchange.published(from), problem.goal()));
          return new Target(
              move.needs(),
              move.takes(),
              move.to(),
              tiling.block(next),
              values.columns()[0],
              problem.remoteness() ? values.columns()[1] : null);
        };
    List<Placement> placements = ((BoardGame) problem.game()).placements();
    targetsByPlace = new Target[board.places()][];
    Arrays.setAll(
        targetsByPlace,
        place ->
            placements.stream()
                .filter(move -> Math.max(move.from(), 0) == place && (move.needs() & taken) == 0)
                .map(target)
                .toArray(Target[]::new));
  }

  public void run(Results expected) {
    int last = tile.axes() - 1;
    long[] position = new long[tile.axes()];
    long[] option = new long[tile.axes()];
    for (long taken = tile.high()[last]; taken >= tile.low()[last]; taken--) {
      for (int place = 0; place < targetsByPlace.length; place++) {
        position[0] = place;
        position[last] = taken;
        if (board.contains(position)) {
          derive(block.offsetOf(position), taken, targetsByPlace[place], option);
        }
      }
    }
    expected.block(block, derived, position);
    LongArrayList message = new LongArrayList();
    BlockValues.of(derived).write(message);
    exchange.send(BlockExchange.EVERYONE, message);
  }

  private void derive(int offset, long taken, Target[] targets, long[] option) {
    for (Target target : targets) {
      if ((taken & target.needs) == 0) {
        option[0] = target.to;
        option[option.length - 1] = taken | target.takes;
        int there = target.block.offsetOf(option);
        definition.option(
            target.grundy.get(there), target.remoteness == null ? 0 : target.remoteness.get(there));
      }
    }
    derived.set(offset, definition.conclude(), 0);
  }
}
