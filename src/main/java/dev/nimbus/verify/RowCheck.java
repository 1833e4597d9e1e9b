package dev.nimbus.verify;

import dev.nimbus.exchange.Mailbox;
import dev.nimbus.exchange.TileLines;
import dev.nimbus.exchange.Track;
import dev.nimbus.exchange.Tracks;
import dev.nimbus.game.Move;
import dev.nimbus.mex.Arrivals;
import dev.nimbus.mex.LineSets;
import dev.nimbus.mex.Union;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.Box;
import dev.nimbus.space.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Derives every outcome of a tile from the game's declared moves, a row at a time: a position loses
 * exactly when no move leads from it to one that loses.
 */
final class RowCheck {
  private final Plan plan;
  private final Mailbox mailbox;
  private final Tracks tracks;
  private final List<Move> moves;
  private final Box rows;
  private final int last;
  private final int places;
  private final TileLines lines;
  private final Trail trail;
  private final LineSets sets;
  private final int[] through;
  private final int[] shifts;
  private final Union union;
  private final IntArrayList losses = new IntArrayList();

  RowCheck(Plan plan, long block, Mailbox mailbox) {
    this.plan = plan;
    this.mailbox = mailbox;
    tracks = plan.tracks();
    moves = plan.problem().moves();
    rows = plan.lineTiling().box();
    last = rows.axes();
    places = (int) plan.problem().space().box().side(last);
    lines = new TileLines(plan.lineTiling(), block, tracks);
    trail = new Trail(tracks, rows, lines.count());
    Arrivals arrivals = new Arrivals(lines.count());
    lines.receive(
        mailbox,
        (line, letter) -> {
          trail.read(line, letter);
          arrivals.read(line, letter);
        });
    sets = new LineSets(arrivals, 0, places + (long) tracks.largestShift(rows));
    through = new int[tracks.all().size()];
    shifts = new int[through.length];
    union = sets.union(tracks.options(false), tracks.options(true));
  }

  void run(Results expected) {
    Box tile = lines.tile();
    long[] position = Arrays.copyOf(tile.low(), last + 1);
    int strip = 0;
    do {

      trail.startRow(position);
      for (long column = tile.low()[last - 1]; column <= tile.high()[last - 1]; column++) {
        position[last - 1] = column;
        lines.locate(strip, (int) (column - tile.low()[last - 1]), through);
        trail.pass(through, column);
        deriveRow(position, expected);
        passRow();
      }
      strip++;
    } while (tile.nextRow(position));
    lines.send(
        mailbox,
        (line, letter) -> {
          trail.write(line, letter);
          sets.write(line, letter);
        });
  }

  private void deriveRow(long[] position, Results expected) {
    for (int track = 0; track < shifts.length; track++) {
      shifts[track] = (int) tracks.all().get(track).shift(rows, position);
    }
    long wonFrom = places;
    for (int track : tracks.ceilings()) {
      wonFrom = Math.min(wonFrom, sets.least(through[track], places) + 1);
    }
    losses.clear();
    for (long place = 0; place < wonFrom; place++) {
      place = union.firstAbsent(through, shifts, place, wonFrom);
      position[last] = place;
      if (place < wonFrom && !winsWithinRow((int) place) && !winsAsTerminal(position)) {
        expected.losing(position);
        losses.add((int) place);
        wonFrom = takesAnyFromLastHeap() ? place : wonFrom;
      }
    }
  }

  private boolean winsWithinRow(int place) {
    for (int i = 0; i < tracks.withinRow().size() && !losses.isEmpty(); i++) {
      Move move = tracks.withinRow().get(i);
      int amount = (int) move.amounts()[last];
      for (int to = place - amount;
          to >= 0;
          to = move.kind() == Move.Kind.STEP ? -1 : to - amount) {
        if (Arrays.binarySearch(losses.elements(), 0, losses.size(), to) >= 0) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean takesAnyFromLastHeap() {
    for (int i = 0; i < tracks.withinRow().size(); i++) {
      Move move = tracks.withinRow().get(i);
      if (move.kind() != Move.Kind.STEP && move.amounts()[last] == 1) {
        return true;
      }
    }
    return false;
  }

  private boolean winsAsTerminal(long[] position) {
    boolean wins = plan.problem().misere();
    for (int i = 0; wins && i < moves.size(); i++) {
      wins = !moves.get(i).fits(position);
    }
    return wins;
  }

  private void passRow() {
    for (int index = 0; index < through.length; index++) {
      Track track = tracks.all().get(index);
      if (!track.remembers()) {
        sets.clear(through[index]);
      }
      if (track.source() != Track.POSITION) {
        sets.addAll(through[index], through[track.source()]);
      } else {
        for (int i = 0; i < losses.size(); i++) {
          sets.add(through[index], losses.getInt(i) + shifts[index]);
        }
      }
    }
  }
}
