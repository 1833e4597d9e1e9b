package dev.nimbus.engine.sieve.check;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.polyhedra.Linear;
import dev.nimbus.core.polyhedra.LoopNest;
import dev.nimbus.core.polyhedra.Polyhedron;
import dev.nimbus.engine.recurrence.derive.RowSweep;
import dev.nimbus.engine.recurrence.derive.Rows;
import dev.nimbus.engine.sieve.lines.EarlierRows;
import dev.nimbus.engine.sieve.lines.KeyLayout;
import dev.nimbus.engine.sieve.lines.LossKeys;
import dev.nimbus.engine.sieve.lines.RowBatch;
import dev.nimbus.engine.sieve.lines.RowMarks;
import dev.nimbus.engine.sieve.lines.RowSieve;
import dev.nimbus.engine.sieve.lines.SieveLayout;
import dev.nimbus.engine.sieve.lines.SieveLines;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Derives the P-positions of a tile from the recurrences as they stand: a place loses exactly if no
 * set has it, and no mark. It goes by stretches of rows in which no guard changes.
 */
public final class SieveCheck implements RowSieve {
  private final RowSweep sweep;
  private final boolean misere;
  private final LossKeys losses;
  private final KeyLayout keys;
  private final long keyPerRow;
  private final Polyhedron kept;
  private final boolean keepsAll;
  private final int place;
  private final int fastest;
  private final StretchRange places;
  private final @Nullable RowMarks marks;
  private final @Nullable EarlierRows earlier;
  private final Linear earlierNumber;
  private final long earlierBase;
  private final List<FollowedLine> lines;
  private final List<FollowedMark> allMarks = new ArrayList<>();
  private final LongArrayList found = new LongArrayList();
  private final long[] position;
  private final @Nullable OpenWords open;

  /** What is at work in a stretch, for each pattern of the guards that hold. */
  private final Map<BitSet, Stretch> stretches = new HashMap<>();

  private final BitSet pattern = new BitSet();

  /** Of the first row of a stretch, among the {@link EarlierRows}. */
  private int firstNumber;

  private long firstKey;

  /**
   * @param gathering pairs of a line and one that it gathers
   */
  private record Stretch(
      FollowedLine[] lines,
      FollowedLine[] sets,
      FollowedLine[] gathering,
      FollowedMark[] delayed,
      FollowedMark[] withinRow,
      FollowedMark[] direct) {}

  public SieveCheck(SieveLines held, boolean misere, LossKeys losses) {
    SieveLayout layout = held.layout();
    Rows table = layout.table();
    this.misere = misere;
    this.losses = losses;
    sweep = layout.sweep();
    keys = layout.keys();
    keyPerRow = 1L << keys.starts()[table.fastest()];
    kept = layout.kept();
    keepsAll = kept.constraints().isEmpty();
    place = table.place();
    fastest = table.fastest();
    places = new StretchRange(table.places(), table);
    marks = sweep.marksPlaces() ? held.marks() : null;
    earlier = held.earlier().areKept() ? held.earlier() : null;
    earlierNumber = layout.earlierNumber();
    earlierBase = held.earlierBase();
    lines =
        IntStream.range(0, sweep.lines().size())
            .mapToObj(id -> new FollowedLine(held, id))
            .toList();
    sweep.marks().forEach(mark -> allMarks.add(new FollowedMark(mark, null, held)));
    lines.forEach(
        line ->
            line.line.marks().forEach(mark -> allMarks.add(new FollowedMark(mark, line, held))));
    position = new long[table.box().axes()];
    open =
        layout.readsRowsTogether()
            ? new OpenWords(sweep.sets().size(), table.box().high()[place])
            : null;
  }

  @Override
  public void run(long[] row, int count) {
    System.arraycopy(row, 0, position, 0, row.length);
    for (int done = 0, length; done < count; done += length) {
      length = begin(count - done);
      Stretch stretch = stretches.get(pattern);
      if (stretch == null) {
        stretch = stretch();
        stretches.put((BitSet) pattern.clone(), stretch);
      }
      long first = position[fastest];
      for (int i = 0; i < length; i += RowBatch.MOST_ROWS) {
        position[fastest] = first + i;
        for (long rows = rowsToSearch(stretch, i, Math.min(length - i, RowBatch.MOST_ROWS));
            rows != 0;
            rows &= rows - 1) {
          position[fastest] = first + i + Long.numberOfTrailingZeros(rows);
          row(stretch, (int) (position[fastest] - first));
        }
      }
      position[fastest] = first + length;
    }
  }

  /** A bit for each of some rows, unless it is known to have no P-position and no other work. */
  private long rowsToSearch(Stretch stretch, int first, int count) {
    long all = -1L >>> -count;
    if (open == null) {
      return all;
    }
    long last = places.last(first, 0);
    boolean lengthen = places.risesByOne(first, count);
    open.begin(count, lengthen ? last : places.greatest(first, count), lengthen);
    for (FollowedLine set : stretch.sets) {
      set.reach(position, first);
      open.add(set.set, set.number, set.isShared());
    }
    return open.find() | (stretch.gathering.length + stretch.delayed.length > 0 ? all : 0);
  }

  private int begin(int most) {
    position[place] = 0;
    places.begin(position);
    firstKey = keys.of(position);
    firstNumber = (int) (earlierBase + earlierNumber.at(position));
    int length = most;
    for (int i = 0; i < lines.size(); i++) {
      length = lines.get(i).begin(position, length);
      pattern.set(i, lines.get(i).isOn());
    }
    for (int i = 0; i < allMarks.size(); i++) {
      length = allMarks.get(i).begin(position, length);
      pattern.set(lines.size() + i, allMarks.get(i).isOn());
    }
    return length;
  }

  private Stretch stretch() {
    List<FollowedLine> gathering = new ArrayList<>();
    for (FollowedLine line : lines) {
      line.line.gathered().stream()
          .map(lines::get)
          .filter(other -> line.isOn() && other.isOn())
          .forEach(other -> gathering.addAll(List.of(line, other)));
    }
    return new Stretch(
        lines.stream()
            .filter(line -> line.isOn() || marks(mark -> mark.target == line).length > 0)
            .toArray(FollowedLine[]::new),
        sweep.sets().stream()
            .map(lines::get)
            .filter(FollowedLine::isOn)
            .toArray(FollowedLine[]::new),
        gathering.toArray(FollowedLine[]::new),
        marks(mark -> mark.isDelayed),
        marks(mark -> !mark.isDelayed && mark.target == null),
        marks(mark -> !mark.isDelayed && mark.target != null));
  }

  private FollowedMark[] marks(Predicate<FollowedMark> test) {
    return allMarks.stream().filter(FollowedMark::isOn).filter(test).toArray(FollowedMark[]::new);
  }

  private void row(Stretch stretch, int row) {
    for (FollowedLine line : stretch.lines) {
      line.reach(position, row);
    }
    long last = places.last(row, 0);
    int number = firstNumber + row;
    for (FollowedMark mark : stretch.delayed) {
      int from = number - mark.distance;
      for (int i = 0; i < requireNonNull(earlier).count(from); i++) {
        last = mark.make(row, earlier.place(from, i), last);
      }
    }
    for (int i = 0; i < stretch.gathering.length; i += 2) {
      stretch.gathering[i].gather(stretch.gathering[i + 1]);
    }
    findLosses(stretch, row, last);
    for (int i = 0; i < found.size(); i++) {
      for (FollowedMark mark : stretch.direct) {
        mark.make(row, found.getLong(i), last);
      }
    }
    if (earlier != null) {
      earlier.put(number, found.elements(), found.size());
    }
    if (marks != null) {
      marks.clear();
    }
  }

  private void findLosses(Stretch stretch, int row, long end) {
    found.clear();
    long last = end;
    for (long next = places.first(row, 0); next <= last; next++) {
      next = firstOpen(stretch.sets, row, next, last);
      position[place] = next;
      if (next <= last && (!misere || hasOption())) {
        found.add(next);
        if (keepsAll || kept.contains(position)) {
          losses.add(firstKey + row * keyPerRow + next);
        }
        for (FollowedMark mark : stretch.withinRow) {
          last = mark.make(row, next, last);
        }
      }
    }
  }

  /** The first place from this one on that wins by no move, or one past the last. */
  private long firstOpen(FollowedLine[] sets, int row, long from, long last) {
    long next = from;
    while (next <= last) {
      if (open != null) {
        next = open.skip(row % RowBatch.MOST_ROWS, next, last);
      } else {
        for (FollowedLine set : sets) {
          next = set.pastKnownRun(next);
        }
      }
      if (next > last) {
        break;
      }
      long won = marks == null ? 0 : marks.from(next);
      long end = next + Long.SIZE;
      for (FollowedLine set : sets) {
        long bits = set.from(next);
        won |= bits;
        end = bits == -1 && open == null ? Math.max(end, set.endOfRun(next)) : end;
      }
      if (won != -1) {
        return next + Long.numberOfTrailingZeros(~won);
      }
      next = end;
    }
    return last + 1;
  }

  private boolean hasOption() {
    for (LoopNest move : sweep.moves()) {
      if (!move.walk(
          Arrays.copyOf(position, position.length + move.loops().size()), option -> false)) {
        return true;
      }
    }
    return false;
  }
}
