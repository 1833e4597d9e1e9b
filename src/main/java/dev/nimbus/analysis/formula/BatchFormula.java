package dev.nimbus.analysis.formula;

/**
 * A formula that is compiled to exact arithmetic on longs, for many rows at a time. A truth is 0 or
 * 1, and a fraction is a numerator over a positive denominator.
 */
public abstract class BatchFormula {
  /**
   * Returns false if some row has no value or overflows. Catalyst must then take those rows, and
   * finds the number or names the cause.
   */
  final boolean evaluate(long[][] columns, int rows, long[] numerators, long[] denominators) {
    try {
      fill(columns, rows, numerators, denominators);
      return true;
    } catch (ArithmeticException doubt) {
      return false;
    }
  }

  /** It writes no denominators for a formula that is whole. */
  protected abstract void fill(long[][] columns, int rows, long[] numerators, long[] denominators);

  protected abstract boolean isWhole();

  protected static long fail() {
    throw new ArithmeticException();
  }

  protected static long signOfDivisor(long divisor) {
    return divisor == 0 ? fail() : Long.signum(divisor);
  }

  protected static long quotient(long dividend, long divisor) {
    return divisor == -1 ? Math.negateExact(dividend) : dividend / divisor;
  }

  /** As SQL's pmod, for a positive divisor. */
  protected static long positiveRemainder(long dividend, long divisor) {
    return divisor < 0 ? fail() : Math.floorMod(dividend, divisor);
  }

  protected static long isqrt(long number) {
    long root = number < 0 ? fail() : (long) Math.sqrt((double) number);
    return Math.multiplyExact(root, root) > number ? root - 1 : root;
  }

  protected static long floorPhi(long number) {
    long square = Math.multiplyExact(5, Math.multiplyExact(number, number));
    return (number + (number < 0 ? ~isqrt(square) : isqrt(square))) >> 1;
  }

  protected static long v2(long number) {
    return number == 0 ? fail() : Long.numberOfTrailingZeros(number);
  }
}
