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
import java.util.stream.Stream;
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

  /**
   * By place, and for each 64 of its targets: those that each value of each byte of a board blocks.
   */
  private final long[][][] blocked;

  public MaskCheck(Plan plan, long id, BlockExchange exchange) {
    this.exchange = exchange;
    Problem problem = plan.problem();
    Tiling tiling = plan.tiling();
    board = (BoardSpace) problem.space();
    tile = tiling.tile(id);
    block = tiling.block(id);
    definition = new Definition(problem.goal());
    derived = Values.recycled(problem.goal(), block.size());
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
    blocked = Stream.of(targetsByPlace).map(MaskCheck::blocked).toArray(long[][][]::new);
  }

  private static long[][] blocked(Target[] targets) {
    long[][] blocked = new long[(targets.length + 63) / Long.SIZE][Long.BYTES << Byte.SIZE];
    for (int target = 0; target < targets.length; target++) {
      for (int at = 0; at < Long.BYTES << Byte.SIZE; at++) {
        long squares = (at & 0xffL) << ((at >>> Byte.SIZE) * Byte.SIZE);
        blocked[target / Long.SIZE][at] |=
            (squares & targets[target].needs) == 0 ? 0 : 1L << target;
      }
    }
    return blocked;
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
          derive(block.offsetOf(position), taken, place, option);
        }
      }
    }
    expected.block(block, derived, position);
    LongArrayList message = new LongArrayList();
    BlockValues.of(derived).write(message);
    exchange.send(BlockExchange.EVERYONE, message);
    derived.recycle();
  }

  /** It finds all that fit before it follows any, since no processor could predict which do. */
  private void derive(int offset, long taken, int place, long[] option) {
    Target[] targets = targetsByPlace[place];
    for (int first = 0; first < targets.length; first += Long.SIZE) {
      long[] byBytes = blocked[place][first / Long.SIZE];
      long fitting = -1L >>> -Math.min(Long.SIZE, targets.length - first);
      for (int part = 0; part * Byte.SIZE < board.squares(); part++) {
        fitting &= ~byBytes[part << Byte.SIZE | (int) (taken >>> (part * Byte.SIZE) & 0xff)];
      }
      for (; fitting != 0; fitting &= fitting - 1) {
        Target target = targets[first + Long.numberOfTrailingZeros(fitting)];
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
