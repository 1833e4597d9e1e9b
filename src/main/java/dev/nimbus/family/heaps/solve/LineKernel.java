package dev.nimbus.family.heaps.solve;

import dev.nimbus.core.Values;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.heaps.lines.Bands;
import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LinePlan;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.Move;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A position's options lie behind it on the lines through it, so each line carries the values that
 * it has passed, and a value is the mex of a few sets. No option is ever listed.
 */
public final class LineKernel implements Bands.Walker {

  private final Problem problem;

  private final Move[] moves;
  private final BlockExchange exchange;
  private final Results results;
  private final TileLines lines;
  private final int setLines;

  /** For each line of a step: the value one step back. */
  private final long[] latest;

  private final LineValues values;
  private final @Nullable LineRemoteness distances;
  private final int[] through;
  private final Values[] rows;

  public LineKernel(LinePlan plan, long block, BlockExchange exchange, Results results) {
    this.exchange = exchange;
    this.results = results;
    problem = plan.problem();

    moves = plan.moves().toArray(new Move[0]);
    Tracks tracks = plan.tracks();
    lines = new TileLines(plan.lineTiling(), block, tracks);
    setLines = lines.start(tracks.remembering());
    latest = new long[lines.count() - setLines];
    Arrays.fill(latest, RayValues.NONE);
    distances = problem.remoteness() ? new LineRemoteness(tracks, lines.count()) : null;
    IncomingSets incoming = new IncomingSets(setLines);
    lines.receive(exchange, (line, message, swapped) -> read(line, message, incoming));
    if (plan.kind() == LinePlan.Kind.BOXES) {
      values = new BoxValues(tracks, lines, incoming);
    } else if (WordPlanes.suits(tracks, lines)) {
      values = new WordPlanes(tracks, lines, incoming, latest);
    } else {
      values = new RayValues(tracks, lines, incoming, latest);
    }
    through = new int[tracks.all().size()];
    int height = values.pieceLength() < lines.rowLength() ? Bands.height(lines.rowLength()) : 1;
    rows = new Values[height];
    Arrays.setAll(rows, slot -> Values.of(problem.goal(), lines.rowLength()));
  }

  public void solve() {
    Bands.walk(lines.tile(), rows.length, values.pieceLength(), this);
    lines.send(exchange, this::write);
  }

  @Override
  public void piece(int row, int slot, long[] origin, int from, int to) {
    long terminals = problem.misere() ? Moves.terminalsFrom(moves, origin) : 0;
    long[] out = rows[slot].grundy();
    lines.locate(row, from, through);
    int first = from;
    for (; first < Math.min(terminals, to); first++) {
      out[first] = 1;
      values.pass(through, 1);
      lines.advance(row, first, through);
    }
    if (first < to) {
      values.solve(row, through, out, first, to);
    }
    if (distances != null) {
      lines.locate(row, from, through);
      for (int place = from; place < to; place++) {
        rows[slot].remoteness()[place] = distances.pass(through, out[place] == 0);
        lines.advance(row, place, through);
      }
    }
  }

  @Override
  public void rowDone(int slot, long[] origin) {
    results.values(origin, 0, lines.rowLength(), rows[slot]);
  }

  private void read(int line, LongBuffer message, IncomingSets incoming) {
    if (line < setLines) {
      incoming.read(line, message);
    } else {
      latest[line - setLines] = message.get();
    }
    if (distances != null) {
      distances.read(line, message);
    }
  }

  private void write(int line, LongArrayList message) {
    if (line < setLines) {
      values.write(line, message);
    } else {
      message.add(latest[line - setLines]);
    }
    if (distances != null) {
      distances.write(line, message);
    }
  }
}
