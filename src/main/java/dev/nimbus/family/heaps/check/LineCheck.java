package dev.nimbus.family.heaps.check;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Values;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.family.heaps.lines.Bands;
import dev.nimbus.family.heaps.lines.IncomingSets;
import dev.nimbus.family.heaps.lines.LinePlan;
import dev.nimbus.family.heaps.lines.LineSets;
import dev.nimbus.family.heaps.lines.TileLines;
import dev.nimbus.family.heaps.lines.Track;
import dev.nimbus.family.heaps.lines.Tracks;
import dev.nimbus.family.heaps.lines.Union;
import dev.nimbus.table.format.Results;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Derives every value of a tile from the game's declared moves, one position at a time. */
public final class LineCheck implements Bands.Walker {
  private static final long NONE = -1;

  private final Problem problem;
  private final BlockExchange exchange;
  private final TileLines lines;
  private final LineHistory history;
  private final int[] sources;
  private final int remembering;
  private final Union union;
  private final int[] options;
  private final int setLines;
  private final LineSets sets;

  /** For the line of a step: the value one step back. */
  private final long[] stepValue;

  /**
   * For each line: the moves left after the best win, and the best delay, through what it holds.
   */
  private final long[] win;

  private final long[] delay;

  private final int[] through;

  private final boolean onlyRays;

  /**
   * In misere play they have the remoteness even if the table does not, to show where play ends.
   */
  private final Values[] derived;

  private final Values[] rows;
  private final Results expected;

  public LineCheck(LinePlan plan, long block, BlockExchange exchange, Results expected) {
    this.exchange = exchange;
    this.expected = expected;
    problem = plan.problem();
    Tracks tracks = plan.tracks();
    lines = new TileLines(plan.lineTiling(), block, tracks);
    history = new LineHistory(tracks, problem.space().box(), lines.count());
    sources = tracks.sources();
    remembering = tracks.remembering();
    options = tracks.options();
    setLines = lines.start(remembering);
    stepValue = LongStream.generate(() -> NONE).limit(lines.count()).toArray();
    win = LongStream.generate(() -> Long.MAX_VALUE).limit(lines.count()).toArray();
    delay = new long[lines.count()];
    through = new int[sources.length];
    onlyRays = remembering == sources.length && !tracks.gathers();
    Goal goal = problem.goal();
    derived = new Values[Bands.height(lines.rowLength())];
    Arrays.setAll(
        derived,
        slot ->
            Values.of(goal.withRemoteness(goal.remoteness() || goal.misere()), lines.rowLength()));
    rows =
        goal.remoteness()
            ? derived
            : Stream.of(derived).map(row -> new Values(goal, row.grundy())).toArray(Values[]::new);

    IncomingSets incoming = new IncomingSets(setLines);
    lines.receive(
        exchange,
        (line, message, swapped) -> {
          history.read(line, message, swapped);
          read(line, message, incoming);
        });
    long least =
        incoming.sharedBelow(
            lines.starts(plan.kind() == LinePlan.Kind.RAYS && !tracks.gathers() ? remembering : 0));
    long arrived =
        LongStream.of(stepValue).map(value -> value + 1).reduce(incoming.above(), Math::max);
    sets = new LineSets(incoming, least, lines.greatestValue(arrived));
    union = sets.union(IntStream.of(options).filter(track -> track < remembering).toArray());
  }

  public void run() {
    Bands.walk(lines.tile(), rows.length, Bands.PIECE, this);
    lines.send(exchange, this::write);
  }

  @Override
  public void piece(int row, int slot, long[] origin, int from, int to) {
    history.startRow(origin);
    int stretch = lines.hasEvenSteps() ? to - from : 1;
    for (int place = from; place < to; place += stretch) {
      lines.locate(row, place, through);
      history.pass(through, lines.steps(), origin[origin.length - 1] + place, stretch);
      derive(derived[slot], place, place + stretch);
    }
  }

  private void derive(Values row, int from, int to) {
    long[] values = row.grundy();
    long[] plies = row.remoteness();
    int[] steps = lines.steps();
    for (int place = from; place < to; place++) {
      values[place] = mex();
      if (plies.length > 0) {
        deriveRemoteness(values, plies, place);
      }
      if (onlyRays) {
        sets.addToEach(through, remembering, values[place]);
      } else {
        passValue(values[place]);
      }
      for (int track = 0; track < steps.length; track++) {
        through[track] += steps[track];
      }
    }
  }

  @Override
  public void rowDone(int slot, long[] origin) {
    expected.values(origin, 0, lines.rowLength(), rows[slot]);
  }

  private long mex() {
    long value = union.mex(through);
    for (int track = remembering; track < through.length; track++) {
      if (stepValue[through[track]] == value) {
        value = union.after(through, value);
        track = remembering - 1;
      }
    }
    return value;
  }

  /** Also finds terminal positions, as those with nothing to delay by. */
  private void deriveRemoteness(long[] values, long[] plies, int i) {
    long quickest = Long.MAX_VALUE;
    long slowest = 0;
    for (int track : options) {
      quickest = Math.min(quickest, win[through[track]]);
      slowest = Math.max(slowest, delay[through[track]]);
    }
    if (slowest == 0 && problem.misere()) {
      values[i] = 1;
    }
    plies[i] = slowest == 0 || values[i] == 0 ? slowest : quickest;
    for (int track = 0; track < through.length; track++) {
      int line = through[track];
      if (track >= remembering) {
        win[line] = Long.MAX_VALUE;
        delay[line] = 0;
      }
      if (sources[track] == Track.POSITION) {
        win[line] = Math.min(win[line], values[i] == 0 ? plies[i] + 1 : Long.MAX_VALUE);
        delay[line] = Math.max(delay[line], plies[i] + 1);
      } else {
        win[line] = Math.min(win[line], win[through[sources[track]]]);
        delay[line] = Math.max(delay[line], delay[through[sources[track]]]);
      }
    }
  }

  private void passValue(long value) {
    for (int track = 0; track < through.length; track++) {
      if (track >= remembering) {
        stepValue[through[track]] = value;
      } else if (sources[track] == Track.POSITION) {
        sets.add(through[track], value);
      } else if (sources[track] < remembering) {
        sets.addAll(through[track], through[sources[track]]);
      } else if (stepValue[through[sources[track]]] != NONE) {
        sets.add(through[track], stepValue[through[sources[track]]]);
      }
    }
  }

  private void read(int line, LongBuffer message, IncomingSets incoming) {
    win[line] = message.get();
    delay[line] = message.get();
    if (line < setLines) {
      incoming.read(line, message);
    } else {
      stepValue[line] = message.get();
    }
  }

  private void write(int line, LongArrayList message) {
    history.write(line, message);
    message.add(win[line]);
    message.add(delay[line]);
    if (line < setLines) {
      sets.write(line, message);
    } else {
      message.add(stepValue[line]);
    }
  }
}
