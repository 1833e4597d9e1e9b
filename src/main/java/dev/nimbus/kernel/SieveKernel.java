package dev.nimbus.kernel;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.TileLines;
import dev.nimbus.exchange.Track;
import dev.nimbus.exchange.Tracks;
import dev.nimbus.game.Move;
import dev.nimbus.mex.Arrivals;
import dev.nimbus.mex.LineSets;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.space.Box;
import dev.nimbus.space.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Finds P-positions a row at a time. A line runs through whole rows and holds one bit for each
 * place that can move to a P-position behind it, so a word settles 64 positions.
 */
final class SieveKernel implements Kernel {
  private final Problem problem;
  private final Move[] moves;
  private final Mailbox mailbox;
  private final Box rows;
  private final int places;
  private final Track[] tracks;
  private final int[] optionTracks;
  private final int[] ceilingTracks;
  private final Move[] withinRow;
  private final boolean oneLossARow;
  private final TileLines lines;
  private final LineSets sets;

  private final int[] through;
  private final int[] shifts;
  private final int[] optionLines;
  private final int[] optionShifts;
  private final IntArrayList losses = new IntArrayList();
  private final BitSet wonWithinRow = new BitSet();

  SieveKernel(Plan plan, long block, Mailbox mailbox) {
    this.mailbox = mailbox;
    problem = plan.problem();
    moves = problem.game().moves().toArray(new Move[0]);
    rows = plan.lineTiling().box();
    places = Math.toIntExact(problem.space().box().side(rows.axes()));
    Tracks declared = plan.tracks();
    tracks = declared.all().toArray(new Track[0]);
    optionTracks = declared.options();
    ceilingTracks = declared.ceilings();
    withinRow = declared.withinRow().toArray(new Move[0]);
    oneLossARow =
        Stream.of(withinRow).anyMatch(move -> move.kind() != Move.Kind.STEP && amount(move) == 1);
    lines = new TileLines(plan.lineTiling(), block, declared);
    Arrivals arrivals = new Arrivals(lines.count());
    lines.receive(mailbox, arrivals::read);
    sets = new LineSets(arrivals, 0, places + (long) declared.largestShift(rows));
    through = new int[tracks.length];
    shifts = new int[tracks.length];
    optionLines = new int[optionTracks.length];
    optionShifts = new int[optionTracks.length];
  }

  private static int amount(Move withinRow) {
    return (int) withinRow.amounts()[withinRow.amounts().length - 1];
  }

  @Override
  public void solve(Results results) {
    Box tile = lines.tile();
    long[] position = Arrays.copyOf(tile.low(), tile.axes() + 1);
    int strip = 0;
    do {
      sieveStrip(strip++, position, results);
    } while (tile.nextRow(position));
    lines.send(mailbox, sets::write);
  }

  /** A row of the tile of rows is a strip of the table. */
  private void sieveStrip(int strip, long[] position, Results results) {
    int across = rows.axes() - 1;
    lines.startRow(strip, through);
    for (int i = 0; i < lines.rowLength(); i++) {
      position[across] = lines.tile().low()[across] + i;
      for (int track = 0; track < tracks.length; track++) {
        shifts[track] = (int) tracks[track].shift(rows, position);
      }
      findLosses(position, results);
      passLosses();
      lines.advance(strip, through);
    }
  }

  private void findLosses(long[] position, Results results) {
    for (int i = 0; i < optionTracks.length; i++) {
      optionLines[i] = through[optionTracks[i]];
      optionShifts[i] = shifts[optionTracks[i]];
    }
    long limit = places;
    for (int track : ceilingTracks) {
      limit = Math.min(limit, sets.least(through[track], places) + 1);
    }
    losses.clear();
    wonWithinRow.clear();
    position[rows.axes()] = 0;
    long place = problem.misere() ? Terminals.atStartOfRow(moves, position) : 0;
    for (; place < limit; place++) {
      place = sets.firstAbsent(optionLines, optionShifts, optionLines.length, place, limit);
      if (place < limit && !wonWithinRow.get((int) place)) {
        position[rows.axes()] = place;
        results.losing(position);
        losses.add((int) place);
        if (oneLossARow) {
          return;
        }
        markWithinRow((int) place);
      }
    }
  }

  private void markWithinRow(int loss) {
    for (Move move : withinRow) {
      int amount = amount(move);
      int end = move.kind() == Move.Kind.STEP ? Math.min(loss + amount + 1, places) : places;
      for (int place = loss + amount; place < end; place += amount) {
        wonWithinRow.set(place);
      }
    }
  }

  private void passLosses() {
    for (int track = 0; track < tracks.length; track++) {
      int line = through[track];
      if (tracks[track].source() != Track.POSITION) {
        sets.addAll(line, through[tracks[track].source()]);
        continue;
      }
      if (!tracks[track].remembers()) {
        sets.clear(line);
      }
      for (int i = 0; i < losses.size(); i++) {
        sets.add(line, losses.getInt(i) + shifts[track]);
      }
    }
  }
}
