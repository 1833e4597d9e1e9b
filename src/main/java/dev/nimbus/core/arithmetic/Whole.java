package dev.nimbus.core.arithmetic;

import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * Arithmetic in 64 bits for generated code. What has no exact result is a {@link Mistake} at the
 * line and column that each call is given.
 */
public final class Whole {
  private static final String OVERFLOW = "a number overflows 64 bits";

  private Whole() {}

  public static Mistake mistake(String cause, int line, int column) {
    return new Place(line, column).mistake(cause);
  }

  public static long add(long a, long b, int line, int column) {
    long sum = a + b;
    if (((a ^ sum) & (b ^ sum)) < 0) {
      throw mistake(OVERFLOW, line, column);
    }
    return sum;
  }

  public static long subtract(long a, long b, int line, int column) {
    long difference = a - b;
    if (((a ^ b) & (a ^ difference)) < 0) {
      throw mistake(OVERFLOW, line, column);
    }
    return difference;
  }

  public static long multiply(long a, long b, int line, int column) {
    long product = a * b;
    if (Math.multiplyHigh(a, b) != product >> 63) {
      throw mistake(OVERFLOW, line, column);
    }
    return product;
  }

  /** Of a divisor. */
  public static long sign(long divisor, int line, int column) {
    if (divisor == 0) {
      throw mistake("it divides by 0", line, column);
    }
    return Long.signum(divisor);
  }

  /** The value of a fraction that must be whole. {@code below} is positive. */
  public static long of(long above, long below, int line, int column) {
    if (above % below != 0) {
      throw mistake(
          "%s is a fraction, but a whole number is needed; round it with floor or ceil"
              .formatted(new BigFraction(above, below).toString().replace(" ", "")),
          line,
          column);
    }
    return above / below;
  }

  public static long natural(long number, int line, int column) {
    if (number < 0) {
      throw mistake("a number from 0 is needed, but this is " + number, line, column);
    }
    return number;
  }

  public static long remainder(long a, long b, int line, int column) {
    return Math.floorMod(a, multiply(b, sign(b, line, column), line, column));
  }

  public static long xor(long a, long b, int line, int column) {
    return natural(a, line, column) ^ natural(b, line, column);
  }

  public static long pow(long base, long exponent, int line, int column) {
    long power = 1;
    long square = base;
    for (long rest = natural(exponent, line, column); rest > 0; rest >>= 1) {
      power = (rest & 1) == 0 ? power : multiply(power, square, line, column);
      square = rest == 1 ? square : multiply(square, square, line, column);
    }
    return power;
  }

  public static long isqrt(long number, int line, int column) {
    long root = (long) Math.sqrt((double) natural(number, line, column));
    // A double may have rounded the number up to a square, but never down past one.
    return root * root > number ? root - 1 : root;
  }

  public static long gcd(long a, long b, int line, int column) {
    if (a == Long.MIN_VALUE || b == Long.MIN_VALUE) {
      throw mistake(OVERFLOW, line, column);
    }
    return ArithmeticUtils.gcd(a, b);
  }
}
