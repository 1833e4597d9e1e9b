package dev.nimbus.family.chomp.solve;

import dev.nimbus.core.space.Box;
import dev.nimbus.core.space.Space;
import dev.nimbus.engine.Problem;
import dev.nimbus.engine.exchange.BlockExchange;
import dev.nimbus.engine.plan.Plan;
import dev.nimbus.family.chomp.BarTile;
import dev.nimbus.family.chomp.ForwardedLosses;
import dev.nimbus.game.Options;
import dev.nimbus.game.Parents;
import dev.nimbus.game.Unmoves;
import dev.nimbus.table.format.Results;

/**
 * Finds P-positions as the sieve of Eratosthenes finds primes. It walks a block in table order: an
 * unmarked position is a P-position, and marks its parents. Only built-in games come here, and
 * their un-moves only {@link #raise} rows.
 */
public final class UnmoveKernel implements Parents {
  private static final int EARLIER_BLOCK = -1;

  private final Problem problem;
  private final Space space;
  private final Unmoves unmoves;
  private final long id;
  private final BarTile tile;
  private final WinningBits marks;
  private final ForwardedLosses forwarded;
  private final long[] position;
  private final long[] sides;

  /** Where this tile starts, on each axis. */
  private final long[] starts;

  /** What a step along each axis adds to a block's id. */
  private final long[] strides;

  /** The first axis from each one on that is cut. */
  private final int[] nextCut;

  private int offset = EARLIER_BLOCK;
  private boolean moved;
  private final Options noteMove = option -> moved = true;

  public UnmoveKernel(Plan plan, long id, BlockExchange exchange) {
    this.id = id;
    problem = plan.problem();
    space = problem.space();
    unmoves = problem.game().unmoves().orElseThrow();
    tile = new BarTile(plan.tiling().tile(id));
    forwarded = new ForwardedLosses(plan.tiling(), id, exchange);
    Box box = space.box();
    position = new long[box.axes()];
    marks = new WinningBits(tile, position);
    sides = plan.shape();
    starts = new long[box.axes()];
    strides = new long[box.axes()];
    nextCut = new int[box.axes() + 1];
    nextCut[box.axes()] = box.axes();
    long stride = 1;
    for (int axis = box.axes() - 1; axis >= 0; axis--) {
      long tiles = (box.side(axis) - 1) / sides[axis] + 1;
      starts[axis] = box.low()[axis] + id / stride % tiles * sides[axis];
      strides[axis] = stride;
      nextCut[axis] = tiles > 1 ? axis : nextCut[axis + 1];
      stride *= tiles;
    }
  }

  public void solve(Results results) {
    forwarded.receive(position, this::markParents);
    for (offset = marks.nextClear(0); offset >= 0; offset = marks.nextClear(offset + 1)) {
      tile.positionAt(offset, position);
      if (!problem.misere() || hasMove()) {
        results.losing(position);
        markParents();
      }
    }
    forwarded.send();
  }

  private boolean hasMove() {
    moved = false;
    problem.game().options(position, noteMove);
    return moved;
  }

  private void markParents() {
    marks.start();
    unmoves.parents(position, this);
  }

  @Override
  public long largest(int column) {
    return space.box().high()[column];
  }

  @Override
  public void add(long... parent) {
    throw new UnsupportedOperationException("the sieve only raises rows");
  }

  @Override
  public void raise(int first, int last) {
    long most = space.most(position, first);
    marks.raise(first, last, most);
    if (offset != EARLIER_BLOCK && nextCut[first] <= last) {
      refer(nextCut[first], last, most, id);
    }
  }

  /** Refers the P-position at hand to each block that raising these axes reaches. */
  private void refer(int axis, int last, long most, long from) {
    long block = from;
    for (long start = starts[axis]; start <= most; start += sides[axis], block += strides[axis]) {
      if (nextCut[axis + 1] <= last) {
        refer(nextCut[axis + 1], last, Math.min(most, start + sides[axis] - 1), block);
      } else {
        forwarded.refer(offset, block);
      }
    }
  }
}
