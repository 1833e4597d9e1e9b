package dev.nimbus.engine.plain.check;

import dev.nimbus.core.Goal;
import dev.nimbus.core.OptionVisitor;
import dev.nimbus.core.ValueColumn;
import dev.nimbus.core.ValueRows;
import dev.nimbus.core.Values;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The fold by which checks get the values of a position from those of its options. It shares no
 * code with the solvers' fold, and takes any number as a value, since a table may be damaged.
 */
public final class Definition implements OptionVisitor {
  private final boolean misere;
  private final ValueColumn.Fold[] folds;
  private final ValueColumn.@Nullable Fold first;
  private final Values concluded;

  /** For each value, the last position that had an option of it. Larger values are in a list. */
  private long[] lastWith = new long[1 << 12];

  private final LongArrayList larger = new LongArrayList();
  private long position = 1;
  private boolean hasOption;
  private long parts;

  public Definition(Goal goal) {
    misere = goal.misere();
    folds = goal.columns().stream().map(ValueColumn::forChecks).toArray(ValueColumn.Fold[]::new);
    first = folds.length == 0 ? null : folds[0];
    concluded = Values.of(goal, 1);
  }

  @Override
  public void part(long grundy) {
    parts ^= grundy;
  }

  @Override
  public void option(ValueRows values, int row) {
    long sum = lastPart(values.grundy(row));
    for (int fold = 0; fold < folds.length; fold++) {
      folds[fold].option(sum, values.get(1 + fold, row));
    }
  }

  /** For a goal with no other column. Returns the value of the whole option. */
  public long lastPart(long grundy) {
    long sum = parts ^ grundy;
    parts = 0;
    option(sum);
    return sum;
  }

  /** For an option that is no sum, and a {@link Goal#isCommon common} goal. */
  public void option(long grundy, long remoteness) {
    option(grundy);
    if (first != null) {
      first.option(grundy, remoteness);
    }
  }

  /** For an option that is no sum, and a goal with no other column. */
  public void option(long grundy) {
    hasOption = true;
    if (grundy >= 0 && grundy < lastWith.length) {
      lastWith[(int) grundy] = position;
    } else {
      larger.add(grundy);
    }
  }

  @Override
  public void winsOutright(int plies) {
    option(0, plies - 1L);
  }

  /** Lends the values of the position, as one row, and begins the next one. */
  public Values conclude() {
    long grundy = !hasOption && misere ? 1 : mex();
    concluded.grundy()[0] = grundy;
    for (int fold = 0; fold < folds.length; fold++) {
      concluded.column(1 + fold)[0] = folds[fold].conclude(grundy);
    }
    position++;
    larger.clear();
    hasOption = false;
    parts = 0;
    return concluded;
  }

  private int mex() {
    int mex = 0;
    while (lastWith[mex] == position) {
      if (++mex == lastWith.length) {
        lastWith = Arrays.copyOf(lastWith, 2 * mex);
        long[] listed = larger.toLongArray();
        larger.clear();
        LongStream.of(listed).forEach(this::option);
      }
    }
    return mex;
  }
}
