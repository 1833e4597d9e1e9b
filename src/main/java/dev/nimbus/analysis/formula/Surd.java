package dev.nimbus.analysis.formula;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * An exact number a + b * sqrt(d), with rational a and b. Such numbers hold the golden ratio and
 * all that arithmetic makes of it.
 *
 * @param d a whole number that is no square, unless b is 0
 */
record Surd(BigFraction a, BigFraction b, BigInteger d) {
  static Surd of(BigFraction rational) {
    return new Surd(rational, BigFraction.ZERO, BigInteger.ONE);
  }

  static Surd of(BigDecimal number) {
    return of(
        new BigFraction(number.unscaledValue()).multiply(new BigFraction(10).pow(-number.scale())));
  }

  static ArithmeticException undecided() {
    return new ArithmeticException(
        "it is too close to call, and rounding must not decide; try it in whole numbers");
  }

  private boolean isRational() {
    return signum(b) == 0;
  }

  BigFraction rational() {
    if (!isRational()) {
      throw undecided();
    }
    return a;
  }

  Surd plus(Surd other) {
    BigInteger common = isRational() ? other.d : d;
    return new Surd(a.add(other.a), coefficientOf(common).add(other.coefficientOf(common)), common);
  }

  Surd times(Surd other) {
    BigInteger common = isRational() ? other.d : d;
    BigFraction mine = coefficientOf(common);
    BigFraction theirs = other.coefficientOf(common);
    return new Surd(
        a.multiply(other.a).add(mine.multiply(theirs).multiply(common)),
        a.multiply(theirs).add(mine.multiply(other.a)),
        common);
  }

  /** Its b, if it is written with the root of another number. */
  private BigFraction coefficientOf(BigInteger radicand) {
    return isRational() || radicand.equals(d)
        ? b
        : b.multiply(of(new BigFraction(d, radicand)).sqrt().rational());
  }

  Surd negate() {
    return new Surd(a.negate(), b.negate(), d);
  }

  Surd inverse() {
    return new Surd(a.divide(norm()), b.negate().divide(norm()), d);
  }

  private BigFraction norm() {
    return a.multiply(a).subtract(b.multiply(b).multiply(d));
  }

  Surd sqrt() {
    BigInteger radicand = rational().getNumerator().multiply(a.getDenominator());
    BigInteger[] root = radicand.sqrtAndRemainder();
    return root[1].signum() == 0
        ? of(new BigFraction(root[0], a.getDenominator()))
        : new Surd(BigFraction.ZERO, new BigFraction(BigInteger.ONE, a.getDenominator()), radicand);
  }

  int signum() {
    return signum(norm()) > 0 ? signum(a) : signum(b);
  }

  private static int signum(BigFraction fraction) {
    return fraction.getNumerator().signum();
  }

  /** As (p + sqrt(r)) / q or (p - sqrt(r)) / q, whose floor needs only that of the root. */
  BigInteger floor() {
    BigInteger q = a.getDenominator().multiply(b.getDenominator());
    BigInteger root = b.multiply(q).getNumerator().pow(2).multiply(d).sqrt();
    BigInteger top = a.multiply(q).getNumerator().add(signum(b) < 0 ? root.not() : root);
    return top.subtract(top.mod(q)).divide(q);
  }
}
