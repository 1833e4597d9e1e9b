package dev.nimbus.family.heaps.check;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LinePlan;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.lines.Union;
import dev.nimbus.game.Move;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Derives every outcome of a tile from the game's declared moves, a row at a time: a position loses
 * exactly when no move leads from it to one that loses.
 */
public final class RowCheck {
  private final LinePlan plan;
  private final BlockExchange exchange;
  private final Tracks tracks;
  private final List<Move> moves;
  private final Box rows;
  private final int last;
  private final int places;
  private final TileLines lines;
  private final LineHistory history;
  private final LineSets sets;
  private final int[] through;
  private final int[] shifts;
  private final Union union;
  private final IntArrayList losses = new IntArrayList();

  public RowCheck(LinePlan plan, long block, BlockExchange exchange) {
    this.plan = plan;
    this.exchange = exchange;
    tracks = plan.tracks();
    moves = plan.moves();
    rows = plan.lineTiling().box();
    last = rows.axes();
    places = (int) plan.problem().space().box().side(last);
    lines = new TileLines(plan.lineTiling(), block, tracks);
    history = new LineHistory(tracks, rows, lines.count());
    IncomingSets incoming = new IncomingSets(lines.count());
    lines.receive(
        exchange,
        (line, message, swapped) -> {
          history.read(line, message, swapped);
          incoming.read(line, message);
        });
    sets = new LineSets(incoming, 0, places + (long) tracks.largestShift(rows));
    through = new int[tracks.all().size()];
    shifts = new int[through.length];
    union = sets.union(tracks.options(false), tracks.options(true));
  }

  public void run(Results expected) {
    Box tile = lines.tile();
    long[] position = Arrays.copyOf(tile.low(), last + 1);
    int strip = 0;
    do {
      history.startRow(position);
      for (long column = tile.low()[last - 1]; column <= tile.high()[last - 1]; column++) {
        position[last - 1] = column;
        lines.locate(strip, (int) (column - tile.low()[last - 1]), through);
        history.pass(through, lines.steps(), column, 1);
        deriveRow(position, expected);
        passRow();
      }
      strip++;
    } while (tile.nextRow(position));
    lines.send(
        exchange,
        (line, message) -> {
          history.write(line, message);
          sets.write(line, message);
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
