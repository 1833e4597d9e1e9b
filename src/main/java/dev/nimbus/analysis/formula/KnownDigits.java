package dev.nimbus.analysis.formula;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * The digits of a number that are known.
 *
 * @param isExact whether they are all of it
 */
public record KnownDigits(BigDecimal number, boolean isExact) implements Serializable {
  /** A double has no more. */
  private static final int MOST_SIGNIFICANT = 17;

  /**
   * Of a number between two bounds: to the last place at which both round alike. From 3.14158 and
   * 3.14162 that gives 3.1416. It throws if no digit is known.
   */
  static KnownDigits between(double low, double high) {
    BigDecimal least = new BigDecimal(low);
    BigDecimal most = new BigDecimal(high);
    BigDecimal size = least.abs().max(most.abs());
    int leading = size.precision() - size.scale();
    for (int places = MOST_SIGNIFICANT - leading; places > 0 || places > -leading; places--) {
      BigDecimal rounded = least.setScale(places, RoundingMode.HALF_EVEN);
      // With neither a point nor an exponent, it would pass for a whole number.
      if (places != 0
          && (places > 0 || rounded.signum() != 0)
          && rounded.compareTo(most.setScale(places, RoundingMode.HALF_EVEN)) == 0) {
        return new KnownDigits(rounded, false);
      }
    }
    throw new ArithmeticException(
        "none of its digits is known, as it lies between %.3g and %.3g".formatted(low, high));
  }

  public boolean isWhole() {
    return isExact && number.scale() <= 0;
  }

  /** The number is within so much of these digits. */
  public double error() {
    return isExact ? 0 : number.ulp().doubleValue();
  }

  /** An exponent stands for the places before the point that are not known. */
  @Override
  public String toString() {
    return isExact || number.scale() > 0 ? number.toPlainString() : number.toString();
  }
}
