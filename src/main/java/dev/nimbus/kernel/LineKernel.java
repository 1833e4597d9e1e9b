package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.TileLines;
import dev.nimbus.exchange.Tracks;
import dev.nimbus.game.Move;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.Box;
import dev.nimbus.space.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Sweeps a tile in table order, asking its lines for each value instead of listing options. */
final class LineKernel implements Kernel {
  /** Values are handed on in pieces that stay in the first-level cache. */
  private static final int PIECE = 2048;

  private final Problem problem;
  private final Move[] moves;
  private final Mailbox mailbox;
  private final TileLines lines;
  private final LineValues values;
  private final @Nullable LineRemoteness distances;
  private final int[] through;
  private final long[] grundy = new long[PIECE];
  private final long[] remoteness = new long[PIECE];

  LineKernel(Plan plan, long block, Mailbox mailbox, LineValues.Factory factory) {
    this.mailbox = mailbox;
    problem = plan.problem();
    moves = problem.game().moves().toArray(new Move[0]);
    Tracks tracks = plan.tracks();
    lines = new TileLines(plan.lineTiling(), block, tracks);
    values = factory.create(tracks, lines);
    distances = problem.remoteness() ? new LineRemoteness(tracks, lines.count()) : null;
    through = new int[tracks.all().size()];
  }

  @Override
  public void solve(Results results) {
    lines.receive(mailbox, this::read);
    values.open();
    Box tile = lines.tile();
    int last = tile.axes() - 1;
    long[] origin = tile.low().clone();
    int row = 0;
    do {
      lines.startRow(row, through);
      for (int done = 0; done < lines.rowLength(); done += PIECE) {
        int count = Math.min(PIECE, lines.rowLength() - done);
        origin[last] = tile.low()[last] + done;
        solvePiece(row, origin, count);
        results.values(origin, 0, count, grundy, remoteness);
      }
      row++;
    } while (tile.nextRow(origin));
    lines.send(mailbox, this::write);
  }

  private void solvePiece(int row, long[] origin, int count) {
    long terminals = problem.misere() ? Terminals.atStartOfRow(moves, origin) : 0;
    for (int i = 0; i < count; i++) {
      long value = i < terminals ? 1 : values.mex(through);
      values.pass(through, value);
      grundy[i] = value;
      if (distances != null) {
        remoteness[i] = distances.pass(through, value == 0);
      }
      lines.advance(row, through);
    }
  }

  private void read(int line, LongBuffer letter) {
    values.read(line, letter);
    if (distances != null) {
      distances.read(line, letter);
    }
  }

  private void write(int line, LongArrayList letter) {
    values.write(line, letter);
    if (distances != null) {
      distances.write(line, letter);
    }
  }
}
