package dev.nimbus.core.arithmetic;

import java.math.BigInteger;
import org.apache.commons.math3.fraction.BigFraction;

/** Works out an expression that has no names, exactly. */
public final class Constants {
  private static final int MOST_BITS = 1 << 15;

  private Constants() {}

  public static BigInteger whole(Expression number) {
    BigFraction value = value(number);
    if (!value.getDenominator().equals(BigInteger.ONE)) {
      throw number.place().mistake("a whole number is needed, but this is " + value);
    }
    return value.getNumerator();
  }

  /** The numerator and the denominator, each in 64 bits. */
  public static long[] fraction(Expression number) {
    BigFraction value = value(number);
    if (value.getNumerator().abs().max(value.getDenominator()).bitLength() >= Long.SIZE) {
      throw number.place().mistake("a number overflows 64 bits");
    }
    return new long[] {value.getNumeratorAsLong(), value.getDenominatorAsLong()};
  }

  private static BigFraction value(Expression number) {
    return switch (number.operator()) {
      case NUMBER -> new BigFraction(new BigInteger(number.atom()));
      case ADD -> value(number.left()).add(value(number.right()));
      case SUBTRACT -> value(number.left()).subtract(value(number.right()));
      case MULTIPLY -> value(number.left()).multiply(value(number.right()));
      case DIVIDE -> value(number.left()).divide(divisor(number));
      case MIN, MAX -> extreme(number.operator(), value(number.left()), value(number.right()));
      default -> new BigFraction(wholeValue(number));
    };
  }

  private static BigFraction extreme(Operator which, BigFraction one, BigFraction other) {
    return (one.compareTo(other) < 0) == (which == Operator.MIN) ? one : other;
  }

  private static BigInteger wholeValue(Expression number) {
    return switch (number.operator()) {
      case FLOOR -> floor(value(number.left()));
      case REMAINDER -> {
        divisor(number);
        yield whole(number.left()).mod(whole(number.right()).abs());
      }
      case XOR -> natural(number.left()).xor(natural(number.right()));
      case POW -> power(number);
      case ISQRT -> natural(number.left()).sqrt();
      case GCD -> whole(number.left()).gcd(whole(number.right()));
      default -> throw new IllegalArgumentException(number.toString());
    };
  }

  private static BigFraction divisor(Expression quotient) {
    BigFraction divisor = value(quotient.right());
    if (divisor.getNumerator().signum() == 0) {
      throw quotient.place().mistake("it divides by 0");
    }
    return divisor;
  }

  private static BigInteger floor(BigFraction value) {
    BigInteger above = value.getNumerator();
    return above.subtract(above.mod(value.getDenominator())).divide(value.getDenominator());
  }

  private static BigInteger natural(Expression number) {
    BigInteger value = whole(number);
    if (value.signum() < 0) {
      throw number.place().mistake("a number from 0 is needed, but this is " + value);
    }
    return value;
  }

  private static BigInteger power(Expression power) {
    BigInteger base = whole(power.left());
    BigInteger exponent = whole(power.right());
    if (exponent.signum() < 0
        || exponent.doubleValue() * Math.max(1, base.bitLength()) > MOST_BITS) {
      throw power.place().mistake("the exponent %s is negative or too large".formatted(exponent));
    }
    return base.pow(exponent.intValue());
  }
}
