package dev.nimbus.plan;

import dev.nimbus.duel.Pursuit;
import dev.nimbus.space.Results;

/** Gathers the rows of a duel's block, less those that the table leaves out, into pages. */
public final class Outcomes implements Results {
  private final Problem problem;
  private final Results out;
  private final int side;
  private final boolean[] kept;

  /** Those of the position, then the winner and the plies. */
  private final long[][] columns;

  private int rows;

  public Outcomes(Plan plan, Results out) {
    this.out = out;
    problem = plan.problem();
    side = problem.space().columns().size() - 1;
    kept = new boolean[] {problem.keepsWinsOf(0), problem.keepsWinsOf(1)};
    columns = new long[side + 3][(int) Math.min(PAGE_ROWS, problem.space().size())];
  }

  /** A value is 0 where the side to move loses. */
  @Override
  public void values(long[] origin, int from, int to, long[] grundy, long[] remoteness) {
    for (int i = from; i < to; i++) {
      int mover = (int) (origin[side] + i);
      int winner = grundy[i] == 0 ? 1 - mover : mover;
      if (kept[winner]) {
        for (int column = 0; column < side; column++) {
          columns[column][rows] = origin[column];
        }
        endRow(mover, winner, remoteness[i]);
      }
    }
  }

  /** For a {@link Pursuit}. */
  public void add(long square, long taken, int mover, int winner, int plies) {
    if (kept[winner]) {
      columns[0][rows] = square;
      columns[1][rows] = taken;
      endRow(mover, winner, plies);
    }
  }

  private void endRow(int mover, int winner, long plies) {
    columns[side][rows] = mover;
    columns[side + 1][rows] = winner;
    columns[side + 2][rows] = plies;
    if (++rows == columns[0].length) {
      flush();
    }
  }

  public void flush() {
    if (rows > 0) {
      out.outcomes(columns, rows);
    }
    rows = 0;
  }

  @Override
  public void losing(long[] position) {
    throw new UnsupportedOperationException("no sieve solves " + problem.game().spec());
  }
}
