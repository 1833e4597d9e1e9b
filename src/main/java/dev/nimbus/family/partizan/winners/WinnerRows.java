package dev.nimbus.family.partizan.winners;

import dev.nimbus.core.Spares;
import dev.nimbus.core.Values;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.partizan.rules.PartizanGame;
import dev.nimbus.table.format.Ids;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Results;
import dev.nimbus.table.format.Totals;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Gathers the rows of a partizan game's block, less those that the table leaves out, into pages.
 */
public final class WinnerRows implements Results {
  private static final Spares<long[][]> SPARES = new Spares<>();

  private final boolean listsLosses;
  private final Results out;
  private final int side;
  private final boolean[] kept;

  /** Those of the position, then the winner and the plies. */
  private final long[][] columns;

  /** The P-positions among those rows. */
  private final long[][] lost;

  /** By the side to move, and then by the winner. */
  private final long[] wins = new long[4];

  private final long[] pliesSums = new long[4];
  private int rows;

  public WinnerRows(Problem problem, Results out) {
    this.out = out;
    listsLosses = problem.schema().has(Part.P_POSITIONS);
    side = problem.space().columns().size() - 1;
    kept = new boolean[] {keepsWinsOf(problem, 0), keepsWinsOf(problem, 1)};
    columns = page(side + 3);
    lost = page(listsLosses ? side + 1 : 0);
  }

  private static long[][] page(int width) {
    return SPARES.take(spare -> spare.length == width).orElseGet(() -> new long[width][PAGE_ROWS]);
  }

  /** A value is 0 where the side to move loses. */
  @Override
  public void values(long[] origin, int from, int to, Values values) {
    long[] grundy = values.grundy();
    long[] plies = values.remoteness();
    for (int i = from; i < to; i++) {
      int mover = (int) (origin[side] + i);
      int winner = grundy[i] == 0 ? 1 - mover : mover;
      if (kept[winner]) {
        for (int column = 0; column < side; column++) {
          columns[column][rows] = origin[column];
        }
        endRow(mover, winner, plies[i]);
      }
    }
  }

  /** For the Angel game. */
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
    wins[2 * mover + winner]++;
    pliesSums[2 * mover + winner] += plies;
    if (++rows == columns[0].length) {
      flush();
    }
  }

  private void flush() {
    out.rows(Part.VALUES, page(columns, rows));
    if (listsLosses) {
      int count = 0;
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column <= side; column++) {
          lost[column][count] = columns[column][row];
        }
        count += (int) (columns[side][row] ^ columns[side + 1][row]);
      }
      out.rows(Part.P_POSITIONS, page(lost, count));
    }
    rows = 0;
  }

  private static List<Ids> page(long[][] cells, int size) {
    return Stream.of(cells).map(column -> Ids.ofNumbers(column, size)).toList();
  }

  public void finish() {
    flush();
    SPARES.give(columns);
    SPARES.give(lost);
    out.count(
        Totals.of(
            null,
            new Totals.Sides(
                LongStream.of(wins).boxed().toList(), LongStream.of(pliesSums).boxed().toList())));
  }

  @Override
  public void losing(long[] position) {
    throw new UnsupportedOperationException("no sieve solves a partizan game");
  }

  /** Whether the problem's table has the positions that a side wins. */
  public static boolean keepsWinsOf(Problem problem, int side) {
    String winner = problem.spec().goal().winner();
    return winner == null || winner.equals(((PartizanGame) problem.game()).sides().get(side));
  }
}
