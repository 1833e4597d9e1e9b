package dev.nimbus.family.chomp.solve;

import dev.nimbus.core.space.Space;
import dev.nimbus.core.space.Tiling;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.chomp.space.BarTile;
import dev.nimbus.family.chomp.unmoves.ForwardedLosses;
import dev.nimbus.family.chomp.unmoves.SieveRules;
import dev.nimbus.game.Parents;
import dev.nimbus.game.Unmoves;
import dev.nimbus.table.format.Results;

/** Walks a block in table order: an unmarked position is a P-position, and marks its parents. */
public final class UnmoveKernel implements Parents {
  private static final int EARLIER_BLOCK = -1;

  private final Problem problem;
  private final Space space;
  private final Unmoves unmoves;
  private final Tiling tiling;
  private final long id;
  private final BarTile tile;
  private final WinningBits marks;
  private final ParentBlocks recipients;
  private final ForwardedLosses forwarded;
  private final Results results;
  private final SieveRules ascent;
  private final long[] position;
  private final long[] lent;
  private int offset = EARLIER_BLOCK;

  public UnmoveKernel(Plan plan, long id, BlockExchange exchange, Results results) {
    this.id = id;
    this.results = results;
    problem = plan.problem();
    space = problem.space();
    unmoves = problem.game().unmoves().orElseThrow();
    tiling = plan.tiling();
    tile = new BarTile(tiling.tile(id));

    forwarded = new ForwardedLosses(tiling, id, exchange);
    recipients = new ParentBlocks(plan, id, forwarded);
    ascent = new SieveRules(problem.game(), space);
    position = new long[space.columns().size()];
    lent = new long[position.length];
    marks = new WinningBits(tile, position);
  }

  public void solve() {
    forwarded.receive(position, this::markParents);
    for (offset = marks.nextClear(0); offset >= 0; offset = marks.nextClear(offset + 1)) {
      tile.positionAt(offset, position);
      if (!problem.misere() || ascent.hasMove(position)) {
        results.losing(position);
        markParents();
      }
    }
    forwarded.send();
  }

  private void markParents() {
    marks.start();
    System.arraycopy(position, 0, lent, 0, lent.length);
    unmoves.parents(lent, this);
  }

  @Override
  public long largest(int column) {
    return tiling.box().high()[column];
  }

  @Override
  public void add(long... parent) {
    if (ascent.isInside(position, parent)) {
      long block = tiling.blockOf(parent);
      if (block == id) {
        marks.set(tile.offsetOf(parent));
      } else if (offset != EARLIER_BLOCK) {
        forwarded.refer(offset, block);
      }
    }
  }

  @Override
  public void raise(int first, int last) {
    long most = space.most(position, first);
    marks.raise(first, last, most);
    if (offset != EARLIER_BLOCK) {
      recipients.refer(offset, first, last, most);
    }
  }
}
