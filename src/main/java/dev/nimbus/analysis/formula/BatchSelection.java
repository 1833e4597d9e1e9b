package dev.nimbus.analysis.formula;

import dev.nimbus.table.format.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition and some formulas, on a batch of rows at a time. It is for one thread. */
final class BatchSelection {
  private final @Nullable BatchFormula condition;
  private final BatchFormula[] formulas;

  /** The columns of the rows that meet the condition, and the values of the formulas there. */
  private long[][] chosen = {};

  private long[][] copies = {};
  private long[][] numerators = {};
  private long[][] denominators = {};
  private long[] truths = {};
  private int rows;

  private BatchSelection(@Nullable BatchFormula condition, BatchFormula[] formulas) {
    this.condition = condition;
    this.formulas = formulas;
  }

  /** Nothing, unless all of them can be compiled. */
  static Optional<BatchSelection> of(
      List<Column> columns, @Nullable Formula where, List<Formula> formulas) {
    BatchFormula condition =
        where == null ? null : FormulaSource.compile(where.expression(), columns).orElse(null);
    BatchFormula[] compiled =
        formulas.stream()
            .flatMap(formula -> FormulaSource.compile(formula.expression(), columns).stream())
            .toArray(BatchFormula[]::new);
    return (where != null && condition == null) || compiled.length < formulas.size()
        ? Optional.empty()
        : Optional.of(new BatchSelection(condition, compiled));
  }

  /** Returns false if the batch is for Catalyst to take. */
  boolean evaluate(long[][] columns, int count) {
    if (truths.length < count || copies.length < columns.length) {
      truths = new long[count];
      copies = new long[columns.length][condition == null ? 0 : count];
      numerators = new long[formulas.length][count];
      denominators = new long[formulas.length][];
      Arrays.setAll(denominators, at -> new long[formulas[at].isWhole() ? 0 : count]);
    }
    chosen = columns;
    rows = count;
    if (condition != null) {
      if (!condition.evaluate(columns, count, truths, truths)) {
        return false;
      }
      keepChosen(columns, count);
    }
    for (int at = 0; at < formulas.length; at++) {
      if (!formulas[at].evaluate(chosen, rows, numerators[at], denominators[at])) {
        return false;
      }
    }
    return true;
  }

  private void keepChosen(long[][] columns, int count) {
    rows = 0;
    for (int row = 0; row < count; row++) {
      long truth = truths[row];
      truths[rows] = row;
      rows += (int) truth;
    }
    for (int column = 0; column < columns.length; column++) {
      for (int row = 0; row < rows; row++) {
        copies[column][row] = columns[column][(int) truths[row]];
      }
    }
    chosen = copies;
  }

  boolean areWhole() {
    return Stream.of(formulas).allMatch(BatchFormula::isWhole);
  }

  int rows() {
    return rows;
  }

  long[][] chosen() {
    return chosen;
  }

  long[][] numerators() {
    return numerators;
  }

  /** Those of a formula that is whole are empty. */
  long[][] denominators() {
    return denominators;
  }
}
