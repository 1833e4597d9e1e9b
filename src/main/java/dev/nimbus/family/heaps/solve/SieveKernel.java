package dev.nimbus.family.heaps.solve;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.family.heaps.lines.Bands;
import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LinePlan;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.lines.Union;
import dev.nimbus.family.heaps.space.Moves;
import dev.nimbus.game.Move;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.stream.Stream;

/**
 * Finds P-positions a row at a time. A line runs through whole rows and holds one bit for each
 * place that can move to a P-position behind it, so a word settles 64 positions.
 *
 * <p>The tile is a tile of rows: each of its own rows is a strip of the table's.
 */
public final class SieveKernel implements Bands.Walker {
  private final boolean misere;
  private final Move[] moves;
  private final BlockExchange exchange;
  private final Results results;
  private final Box rows;
  private final int across;
  private final int places;
  private final Track[] tracks;
  private final int[] lifted;
  private final int[] ceilings;
  private final Move[] withinRow;
  private final boolean oneLossARow;
  private final boolean onlyRays;

  /** If the heaps may change places: for each but the last, the ray that takes from it alone. */
  private final int[] singleHeapTracks;

  private final TileLines lines;
  private final LineSets sets;
  private final Union options;

  private final int[] through;
  private final int[] shifts;
  private final long[] position;
  private final IntArrayList losses = new IntArrayList();
  private final BitSet wonWithinRow = new BitSet();

  /** For each strip of a band, the last two columns of its P-positions so far. */
  private final LongArrayList[] waiting;

  public SieveKernel(LinePlan plan, long block, BlockExchange exchange, Results results) {
    this.exchange = exchange;
    this.results = results;
    misere = plan.problem().misere();
    moves = plan.moves().toArray(new Move[0]);
    rows = plan.lineTiling().box();
    across = rows.axes() - 1;
    places = Math.toIntExact(plan.problem().space().box().side(rows.axes()));
    Tracks declared = plan.tracks();
    tracks = declared.all().toArray(new Track[0]);
    lifted = declared.options(true);
    ceilings = declared.ceilings();
    withinRow = declared.withinRow().toArray(new Move[0]);
    oneLossARow = plan.hasOneLossARow();
    onlyRays =
        Stream.of(tracks).allMatch(track -> track.remembers() && track.source() == Track.POSITION);
    singleHeapTracks =
        Moves.areSymmetric(plan.moves()) ? declared.singleHeapRays(rows.axes()) : new int[0];
    lines = new TileLines(plan.lineTiling(), block, declared);
    IncomingSets incoming = new IncomingSets(lines.count());
    lines.receive(exchange, (line, message, swapped) -> incoming.read(line, message));
    sets = new LineSets(incoming, 0, places + (long) declared.largestShift(rows));
    options = sets.union(declared.options(false), lifted);
    through = new int[tracks.length];
    shifts = new int[tracks.length];
    position = new long[across + 2];
    // A band of rows that each hold many P-positions could be too much to keep waiting.
    waiting =
        Stream.generate(LongArrayList::new)
            .limit(oneLossARow ? Bands.TALLEST : 1)
            .toArray(LongArrayList[]::new);
  }

  private static int amount(Move withinRow) {
    return (int) withinRow.amounts()[withinRow.amounts().length - 1];
  }

  public void solve() {
    Bands.walk(lines.tile(), waiting.length, Bands.PIECE, this);
    lines.send(exchange, sets::write);
  }

  @Override
  public void piece(int strip, int slot, long[] origin, int from, int to) {
    System.arraycopy(origin, 0, position, 0, across);
    lines.locate(strip, from, through);
    for (int row = from; row < to; row++) {
      position[across] = origin[across] + row;
      for (int track : lifted) {
        shifts[track] = (int) tracks[track].shift(rows, position);
      }
      findLosses();
      passLosses();
      for (int i = 0; i < losses.size(); i++) {
        waiting[slot].add(position[across]);
        waiting[slot].add(losses.getInt(i));
      }
      lines.advance(strip, row, through);
    }
    if (slot == 0) {
      rowDone(slot, origin);
    }
  }

  @Override
  public void rowDone(int slot, long[] origin) {
    System.arraycopy(origin, 0, position, 0, across);
    LongArrayList found = waiting[slot];
    for (int i = 0; i < found.size(); i += 2) {
      position[across] = found.getLong(i);
      position[across + 1] = found.getLong(i + 1);
      results.losing(position);
    }
    found.clear();
  }

  private void findLosses() {
    long limit = places;
    for (int track : ceilings) {
      limit = Math.min(limit, sets.least(through[track], places) + 1);
    }
    losses.clear();
    wonWithinRow.clear();
    position[across + 1] = 0;
    for (long place =
            Math.max(misere ? Moves.terminalsFrom(moves, position) : 0, leastBySymmetry());
        place < limit;
        place++) {
      place = options.firstAbsent(through, shifts, place, limit);
      if (place < limit && !wonWithinRow.get((int) place)) {
        losses.add((int) place);
        if (oneLossARow) {
          return;
        }
        markWithinRow((int) place);
      }
    }
  }

  /**
   * In a symmetric game, a P-position whose last heap is below another has an image with those two
   * swapped. That lies behind the row on the line of the other heap, which then holds its size.
   */
  private long leastBySymmetry() {
    long least = 0;
    for (int axis = 0; axis < singleHeapTracks.length; axis++) {
      long size = position[axis];
      if (size > least && size < places && !sets.contains(through[singleHeapTracks[axis]], size)) {
        least = size;
      }
    }
    return least;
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
    if (onlyRays) {
      for (int i = 0; i < losses.size(); i++) {
        sets.addToEach(through, shifts, losses.getInt(i));
      }
      return;
    }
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
