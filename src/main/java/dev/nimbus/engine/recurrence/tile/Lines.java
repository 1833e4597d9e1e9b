package dev.nimbus.engine.recurrence.tile;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.space.Box;
import dev.nimbus.engine.recurrence.derive.Recurrence;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The lines of every recurrence through one tile, and their messages to later tiles. */
public final class Lines {
  private final SweepTiles tiles;
  private final long id;
  private final Box tile;
  private final List<LineNumbering> numberings;
  private final @Nullable LineState[][] states;

  Lines(SweepTiles tiles, long id) {
    this.tiles = tiles;
    this.id = id;
    tile = tiles.tiling().tile(id);
    numberings = tiles.lineNumberings();
    states = new LineState[numberings.size()][];
    Arrays.setAll(states, index -> new LineState[(int) numberings.get(index).count()]);
  }

  /** The tile's least corner. */
  public long[] corner() {
    return tile.low();
  }

  public LineNumbering numbering(int recurrence) {
    return numberings.get(recurrence);
  }

  /** By their numbers. A line that has met nothing yet is null. */
  public @Nullable LineState[] of(int recurrence) {
    return states[recurrence];
  }

  /** {@code fresh} makes the state of a line of a recurrence. */
  void receive(LongFunction<LongBuffer> messages, Function<Recurrence, LineState> fresh) {
    long[] point = new long[tile.axes()];
    long[] scratch = new long[tile.axes()];
    for (long sender : tiles.neighbours(id, -1)) {
      for (LongBuffer message = messages.apply(sender); message.hasRemaining(); ) {
        int recurrence = (int) message.get();
        message.get(point);
        LineState state = fresh.apply(tiles.sweep().recurrences().get(recurrence));
        state.read(message);
        states[recurrence][numbering(recurrence).of(point, corner(), scratch)] = state;
      }
    }
  }

  /** For each tile that a line may go on to, what it is to receive. The lines are then spent. */
  Map<Long, LongArrayList> send() {
    Map<Long, LongArrayList> messages = new TreeMap<>();
    LongStream.of(tiles.neighbours(id, 1)).forEach(to -> messages.put(to, new LongArrayList()));
    for (int index = 0; index < states.length && !messages.isEmpty(); index++) {
      Recurrence recurrence = tiles.sweep().recurrences().get(index);
      for (int line = 0; line < states[index].length; line++) {
        LineState state = states[index][line];
        if (state == null) {
          continue;
        }
        long[] next = beyond(numbering(index).pointOf(line, corner()), recurrence.step());
        if (tiles.sweep().hull().contains(next) && recurrence.guard().contains(next)) {
          LongArrayList message = requireNonNull(messages.get(tiles.tiling().blockOf(next)));
          message.add(index);
          message.addElements(message.size(), next);
          state.write(message);
        }
        states[index][line] = null;
      }
    }
    return messages;
  }

  /** Moves a point of a line to the first that lies past the tile. */
  private long[] beyond(long[] point, long[] step) {
    long steps = Long.MAX_VALUE;
    for (int axis = 0; axis < step.length; axis++) {
      if (step[axis] != 0) {
        long edge = step[axis] > 0 ? tile.high()[axis] : tile.low()[axis];
        steps = Math.min(steps, Math.floorDiv(edge - point[axis], step[axis]) + 1);
      }
    }
    for (int axis = 0; axis < step.length; axis++) {
      point[axis] += steps * step[axis];
    }
    return point;
  }
}
