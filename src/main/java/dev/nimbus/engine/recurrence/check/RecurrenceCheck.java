package dev.nimbus.engine.recurrence.check;

import dev.nimbus.core.Measure;
import dev.nimbus.engine.recurrence.derive.Recurrence;
import dev.nimbus.engine.recurrence.derive.Sweep;
import dev.nimbus.engine.recurrence.tile.LineState;
import dev.nimbus.engine.recurrence.tile.Lines;
import dev.nimbus.engine.recurrence.tile.Pages;
import dev.nimbus.engine.recurrence.tile.Pass;
import dev.nimbus.engine.recurrence.tile.RowSolver;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Derives the rows of a tile by interpreting the recurrences of its sweep. */
public final class RecurrenceCheck implements RowSolver {
  private final Pass pass;
  private final int rowAxis;
  private final FollowedRecurrence[] recurrences;
  private final ListedOptions[] listed;
  private final LoopedOptions looped;
  private final int[] own;

  /** For each recurrence, its line through the position at hand; null outside its guard. */
  private final @Nullable LineState[] through;

  private final Members[] sets;
  private final IntArrayList values = new IntArrayList();
  private final long[] point;

  /** For each value, the number of the last position that listed it. */
  private long[] seen = new long[64];

  private long position;

  public RecurrenceCheck(Sweep sweep, Pass pass, Pages pages, Lines lines) {
    this.pass = pass;
    rowAxis = sweep.order().rowAxis();
    recurrences = new FollowedRecurrence[sweep.recurrences().size()];
    Arrays.setAll(recurrences, index -> new FollowedRecurrence(sweep, index, pages, lines));
    listed = ListedOptions.of(sweep.listed(), rowAxis, pages);
    looped = new LoopedOptions(sweep, pages, values);
    own = new IntArrayList(sweep.sets()).toIntArray();
    through = new LineState[recurrences.length];
    sets = new Members[own.length];
    point = new long[sweep.axes()];
  }

  private boolean findsRemoteness() {
    return pass.measure() == Measure.REMOTENESS;
  }

  @Override
  public LineState newLine(Recurrence recurrence) {
    return findsRemoteness()
        ? new Distances(recurrence.isWindow())
        : new Members(recurrence.isWindow());
  }

  @Override
  public void solve(long[] start, int count, int[] page, int offset) {
    startRow(start);
    for (int i = 0; i < count; i++, point[rowAxis]++) {
      follow();
      read(listed);
      looped.read(point);
      page[offset + i] = findsRemoteness() ? remoteness() : value();
    }
  }

  @Override
  public void pass(long[] start, int count) {
    startRow(start);
    for (int i = 0; i < count; i++, point[rowAxis]++) {
      follow();
    }
  }

  private void startRow(long[] start) {
    System.arraycopy(start, 0, point, 0, point.length);
    for (FollowedRecurrence each : recurrences) {
      each.startRow(point);
    }
    ListedOptions.startRow(listed, point);
  }

  private void read(ListedOptions[] listings) {
    values.clear();
    for (ListedOptions each : listings) {
      each.read(point[rowAxis], values);
    }
  }

  /** Brings every line up to the position at hand. */
  private void follow() {
    for (int index = 0; index < recurrences.length; index++) {
      through[index] = recurrences[index].through(point, this);
      if (through[index] instanceof Members members) {
        follow(recurrences[index], members);
      } else if (through[index] instanceof Distances distances) {
        follow(recurrences[index], distances);
      }
    }
  }

  private void follow(FollowedRecurrence recurrence, Members members) {
    read(recurrence.leaving);
    for (int i = 0; i < values.size(); i++) {
      members.remove(values.getInt(i));
    }
    read(recurrence.entering);
    for (int i = 0; i < values.size(); i++) {
      members.add(values.getInt(i));
    }
    for (int other : recurrence.gathered) {
      if (through[other] instanceof Members more) {
        members.addAll(more);
      }
    }
  }

  private void follow(FollowedRecurrence recurrence, Distances distances) {
    read(recurrence.leaving);
    for (int i = 0; i < values.size(); i++) {
      distances.remove(values.getInt(i));
    }
    read(recurrence.entering);
    addExtremes(recurrence.gathered);
    for (int i = 0; i < values.size(); i++) {
      distances.add(values.getInt(i));
    }
  }

  private void addExtremes(int[] indexes) {
    for (int index : indexes) {
      if (through[index] instanceof Distances distances) {
        distances.extremes(values);
      }
    }
  }

  private int remoteness() {
    addExtremes(own);
    int quickestLoss = Integer.MAX_VALUE;
    int slowest = -1;
    for (int i = 0; i < values.size(); i++) {
      int option = values.getInt(i);
      // The loser has an even number of moves left in normal play, and an odd one in misere play.
      boolean loses = (option % 2 == 1) == pass.misere();
      quickestLoss = loses ? Math.min(quickestLoss, option) : quickestLoss;
      slowest = Math.max(slowest, option);
    }
    return 1 + (quickestLoss == Integer.MAX_VALUE ? slowest : quickestLoss);
  }

  private int value() {
    position++;
    for (int i = 0; i < values.size(); i++) {
      seen = LongArrays.grow(seen, values.getInt(i) + 1);
      seen[values.getInt(i)] = position;
    }
    int count = 0;
    for (int index : own) {
      if (through[index] instanceof Members members) {
        sets[count++] = members;
      }
    }
    int mex = mex(count);
    boolean isTerminal = mex == 0 && values.isEmpty();
    for (int i = 0; i < count && isTerminal && pass.misere(); i++) {
      isTerminal = sets[i].isEmpty();
    }
    int value = isTerminal && pass.misere() ? 1 : mex;
    return pass.measure() == Measure.OUTCOME ? Math.min(value, 1) : value;
  }

  private int mex(int count) {
    int chunk = 0;
    for (int i = 0; i < count; i++) {
      chunk = Math.max(chunk, sets[i].firstOpenChunk());
    }
    for (; ; chunk++) {
      long full = 0;
      for (int i = 0; i < count; i++) {
        full |= sets[i].fullWords(chunk);
      }
      for (; full != -1; full |= full + 1) {
        int word = Long.numberOfTrailingZeros(~full);
        long taken = 0;
        for (int i = 0; i < count; i++) {
          taken |= sets[i].word(chunk, word);
        }
        for (; taken != -1; taken |= taken + 1) {
          int value = (chunk << 12) + (word << 6) + Long.numberOfTrailingZeros(~taken);
          if (value >= seen.length || seen[value] != position) {
            return value;
          }
        }
      }
    }
  }
}
