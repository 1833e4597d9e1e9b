package dev.nimbus.core;

import org.jspecify.annotations.Nullable;

/**
 * The fold by which solvers get the values of a position from those of its options: the parts of an
 * option add by XOR, and the position has the mex (Sprague 1935, Grundy 1939). The options *1 + *3
 * and *0 are worth 2 and 0, so they give 1. Checks have a fold of their own.
 */
public final class MexRule implements OptionVisitor {
  private final boolean misere;
  private final long largest;
  private final Mex mex = new Mex();
  private final ValueColumn.Fold[] folds;
  private final ValueColumn.@Nullable Fold first;
  private final Values concluded;
  private boolean hasOption;
  private long parts;

  public MexRule(Goal goal) {
    misere = goal.misere();
    // Outcomes alone take one bit a position between blocks.
    largest = goal.pOnly() ? 1 : Long.MAX_VALUE;
    folds = goal.columns().stream().map(ValueColumn::forSolvers).toArray(ValueColumn.Fold[]::new);
    first = folds.length == 0 ? null : folds[0];
    concluded = Values.of(goal, 1);
  }

  @Override
  public void part(long grundy) {
    parts ^= grundy;
  }

  @Override
  public void option(ValueRows values, int row) {
    long sum = add(values.grundy(row));
    for (int fold = 0; fold < folds.length; fold++) {
      folds[fold].option(sum, values.get(1 + fold, row));
    }
  }

  /** For a {@link Goal#isCommon common} goal, which may ignore the remoteness. */
  public void option(long grundy, long remoteness) {
    long sum = add(grundy);
    if (first != null) {
      first.option(sum, remoteness);
    }
  }

  private long add(long grundy) {
    long sum = parts ^ grundy;
    parts = 0;
    hasOption = true;
    mex.add(sum);
    return sum;
  }

  @Override
  public void winsOutright(int plies) {
    option(0, plies - 1L);
  }

  /** Lends the values of the position, as one row, and begins the next one. */
  public Values conclude() {
    long value = Math.min(mex.take() + (misere && !hasOption ? 1 : 0), largest);
    concluded.grundy()[0] = value;
    for (int fold = 0; fold < folds.length; fold++) {
      concluded.column(1 + fold)[0] = folds[fold].conclude(value);
    }
    hasOption = false;
    parts = 0;
    return concluded;
  }
}
