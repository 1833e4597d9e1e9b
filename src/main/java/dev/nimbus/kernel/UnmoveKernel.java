package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.Referrals;
import dev.nimbus.game.Parents;
import dev.nimbus.game.Unmoves;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.Ascent;
import dev.nimbus.space.BarSpace;
import dev.nimbus.space.Results;
import dev.nimbus.space.Space;
import dev.nimbus.space.Tiling;
import dev.nimbus.space.WeightedTile;

/** Walks a block in table order: an unmarked position is a P-position, and marks its parents. */
final class UnmoveKernel implements Kernel, Parents {
  private static final int EARLIER_BLOCK = -1;

  private final Problem problem;
  private final Space space;
  private final Unmoves unmoves;
  private final Tiling tiling;
  private final long id;
  private final WeightedTile tile;
  private final Marks marks;
  private final Recipients recipients;
  private final Referrals referrals;
  private final Results results;
  private final Ascent ascent;
  private final long[] position;
  private final long[] lent;
  private int offset = EARLIER_BLOCK;

  UnmoveKernel(Plan plan, long id, Mailbox mailbox, Results results) {
    this.id = id;
    this.results = results;
    problem = plan.problem();
    space = problem.space().unsorted();
    unmoves = problem.game().unmoves().orElseThrow();
    tiling = plan.tiling();
    tile = new WeightedTile(tiling.tile(id), space instanceof BarSpace);

    referrals = new Referrals(tiling, id, mailbox);
    recipients = new Recipients(plan, id, referrals);
    ascent = new Ascent(problem.game(), space);
    position = new long[space.columns().size()];
    lent = new long[position.length];
    marks = new Marks(tile, position);
  }

  @Override
  public void solve() {
    referrals.receive(position, this::markParents);
    for (offset = marks.nextClear(0); offset >= 0; offset = marks.nextClear(offset + 1)) {
      tile.positionAt(offset, position);
      if (!problem.misere() || ascent.hasMove(position)) {
        results.losing(position);
        markParents();
      }
    }
    referrals.send();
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
        referrals.refer(offset, block);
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
