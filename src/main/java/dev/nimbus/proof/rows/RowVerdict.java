package dev.nimbus.proof.rows;

import dev.nimbus.core.SplitMix;
import dev.nimbus.engine.period.PeriodVerdict;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a row.
 *
 * @param verdict the window of its proof is the two columns before which the state is the same
 * @param last the last column of a row that ends
 * @param digest of its values, to the end of the first period or of the row
 */
public record RowVerdict(int row, PeriodVerdict verdict, @Nullable Long last, long digest) {
  public static final String REPEATED_STATE = "repeated state";
  public static final String FINITE_ROW = "finite row";

  /** The digest after one more value. */
  public static long digest(long before, long value) {
    return SplitMix.mix(before + value + 1);
  }

  /** Whether it has a period or an end, whatever was claimed. */
  public boolean isSettled() {
    return last != null || verdict.proof() != null;
  }

  public String status() {
    return last != null && verdict.counterexample() == null ? "proved" : verdict.status();
  }
}
