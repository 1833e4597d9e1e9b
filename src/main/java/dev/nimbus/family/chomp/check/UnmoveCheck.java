package dev.nimbus.family.chomp.check;

import dev.nimbus.core.space.Block;
import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.chomp.unmoves.ForwardedLosses;
import dev.nimbus.family.chomp.unmoves.SieveRules;
import dev.nimbus.game.Parents;
import dev.nimbus.game.Unmoves;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;

/** Derives the P-positions of a block from the un-moves, one parent at a time. */
public final class UnmoveCheck implements Parents {
  private final Problem problem;
  private final Space space;
  private final Unmoves unmoves;
  private final Tiling tiling;
  private final Box tile;
  private final Block block;
  private final ForwardedLosses forwarded;
  private final SieveRules ascent;
  private final BitSet winning;
  private final long[] position;
  private final long[] lent;
  private final long[] parent;

  /** The blocks between this one and each that was a far corner. */
  private final Long2ObjectMap<long[]> between = new Long2ObjectOpenHashMap<>();

  /** Of the P-position at hand; negative while it is an earlier block's. */
  private int offset = -1;

  public UnmoveCheck(Plan plan, long id, BlockExchange exchange) {
    problem = plan.problem();
    space = problem.space();
    unmoves = problem.game().unmoves().orElseThrow();
    tiling = plan.tiling();
    tile = tiling.tile(id);
    block = tiling.block(id);
    forwarded = new ForwardedLosses(tiling, id, exchange);
    ascent = new SieveRules(problem.game(), space);
    winning = new BitSet(block.size());
    position = new long[tile.axes()];
    lent = new long[tile.axes()];
    parent = new long[tile.axes()];
  }

  public void run(Results expected) {
    forwarded.receive(position, this::markParents);
    for (offset = winning.nextClearBit(0);
        offset < block.size();
        offset = winning.nextClearBit(offset + 1)) {
      block.positionAt(offset, position);
      if (!problem.misere() || ascent.hasMove(position)) {
        expected.losing(position);
        markParents();
      }
    }
    forwarded.send();
  }

  private void markParents() {
    System.arraycopy(position, 0, lent, 0, position.length);
    System.arraycopy(position, 0, parent, 0, position.length);
    unmoves.parents(lent, this);
  }

  @Override
  public long largest(int column) {
    return tiling.box().high()[column];
  }

  @Override
  public void add(long... added) {
    if (!ascent.isInside(position, added)) {
      return;
    }
    if (tile.contains(added)) {
      winning.set(block.offsetOf(added));
    } else if (offset >= 0) {
      forwarded.refer(offset, tiling.blockOf(added));
    }
  }

  @Override
  public void raise(int first, int last) {
    for (int column = 0; offset < 0 && column < position.length; column++) {
      boolean below = position[column] < tile.low()[column];
      if (position[column] > tile.high()[column] || (below && (column < first || column > last))) {
        return;
      }
    }
    mark(first, last);
    if (offset >= 0) {
      refer(first, last);
    }
    System.arraycopy(position, first, parent, first, last - first + 1);
  }

  private void mark(int column, int last) {
    long most = Math.min(tile.high()[column], space.most(parent, column));
    for (long value = Math.max(position[column], tile.low()[column]); value <= most; value++) {
      parent[column] = value;
      if (column == last) {
        winning.set(block.offsetOf(parent));
      } else {
        mark(column + 1, last);
      }
    }
  }

  /** To every block up to that of the largest parent. */
  private void refer(int first, int last) {
    boolean leaves = false;
    for (int column = first; column <= last; column++) {
      parent[column] = space.most(parent, column);
      leaves |= parent[column] > tile.high()[column];
    }
    if (leaves) {
      long corner = tiling.blockOf(parent);
      if (!between.containsKey(corner)) {
        between.put(corner, tiling.touching(new Box(position, parent)));
      }
      for (long recipient : between.get(corner)) {
        forwarded.refer(offset, recipient);
      }
    }
  }
}
