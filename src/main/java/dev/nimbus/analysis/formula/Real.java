package dev.nimbus.analysis.formula;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A real number about which no answer depends on rounding. Bounds in floating point settle nearly
 * every question at once. The rest go to its exact value as a {@link Surd}, which is worked out
 * only then, and a number that has none throws an {@link ArithmeticException}.
 */
final class Real {
  static final Real ZERO = of(0);
  static final Real ONE = of(1);
  static final Real TWO = of(2);

  /** Whole numbers below this are doubles, and so are their neighbours. */
  private static final double WHOLE = 0x1p52;

  /** The exact value of a higher power could outgrow the memory. */
  private static final int MOST_EXPONENT = 1 << 12;

  private static final int SHOWN_PLACES = 20;

  private final double low;
  private final double high;
  private final Supplier<Surd> derivation;
  private @Nullable Surd exact;

  private Real(double low, double high, Supplier<Surd> derivation) {
    if (!Double.isFinite(low) || !Double.isFinite(high)) {
      throw new ArithmeticException("a number in it passes 10^308, and so is Infinity");
    }
    this.low = low;
    this.high = high;
    this.derivation = derivation;
  }

  /** From bounds that were rounded. Java's functions err by an ulp at most. */
  private static Real near(double low, double high, Supplier<Surd> derivation) {
    return new Real(low - 2 * Math.ulp(low), high + 2 * Math.ulp(high), derivation);
  }

  static Real of(long number) {
    Supplier<Surd> exact = () -> Surd.of(new BigFraction(number));
    double rounded = (double) number;
    return Math.abs(rounded) < WHOLE
        ? new Real(rounded, rounded, exact)
        : near(rounded, rounded, exact);
  }

  static Real of(BigDecimal number) {
    boolean small = number.abs().doubleValue() < WHOLE && number.stripTrailingZeros().scale() <= 0;
    return small
        ? of(number.longValue())
        : near(number.doubleValue(), number.doubleValue(), () -> Surd.of(number));
  }

  /** A number such as pi, of which only the nearest double is known. */
  static Real transcendental(double nearest) {
    return near(nearest, nearest, Real::unknown);
  }

  private static Surd unknown() {
    throw Surd.undecided();
  }

  private Surd exact() {
    if (exact == null) {
      exact = derivation.get();
    }
    return exact;
  }

  /** Only a small whole number has equal bounds. */
  private boolean isPoint() {
    return low == high;
  }

  Real plus(Real other) {
    return isPoint() && other.isPoint()
        ? of((long) low + (long) other.low)
        : near(low + other.low, high + other.high, () -> exact().plus(other.exact()));
  }

  Real negate() {
    return new Real(-high, -low, () -> exact().negate());
  }

  Real minus(Real other) {
    return plus(other.negate());
  }

  Real times(Real other) {
    boolean whole =
        (isPoint() && (low == 0 || other.isPoint())) || (other.isPoint() && other.low == 0);
    return whole && Math.abs(low * other.low) < WHOLE
        ? of((long) (low * other.low))
        : overCorners(other, (x, y) -> x * y, () -> exact().times(other.exact()));
  }

  /** The other must not be zero. */
  Real dividedBy(Real other) {
    if (other.low <= 0 && other.high >= 0) {
      throw Surd.undecided();
    }
    return isPoint() && (low == 0 || (other.isPoint() && (long) low % (long) other.low == 0))
        ? of((long) (low / other.low))
        : overCorners(other, (x, y) -> x / y, () -> exact().times(other.exact().inverse()));
  }

  /** For a function that is monotone in each argument. */
  private Real overCorners(Real other, DoubleBinaryOperator function, Supplier<Surd> value) {
    double a = function.applyAsDouble(low, other.low);
    double b = function.applyAsDouble(low, other.high);
    double c = function.applyAsDouble(high, other.low);
    double d = function.applyAsDouble(high, other.high);
    return near(
        Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)), value);
  }

  /** With the sign of this number, as in SQL. */
  Real remainder(Real other) {
    return minus(dividedBy(other).truncate().times(other));
  }

  /** As SQL's pmod. */
  Real positiveRemainder(Real other) {
    Real remainder = remainder(other);
    return remainder.signum() < 0 ? remainder.plus(other).remainder(other) : remainder;
  }

  int signum() {
    return low > 0 ? 1 : high < 0 ? -1 : isPoint() ? 0 : exact().signum();
  }

  int compare(Real other) {
    return minus(other).signum();
  }

  Real abs() {
    return signum() < 0 ? negate() : this;
  }

  Real floor() {
    return Math.floor(low) == Math.floor(high) && Math.abs(low) < WHOLE
        ? of((long) Math.floor(low))
        : of(new BigDecimal(exact().floor()));
  }

  Real ceiling() {
    return negate().floor().negate();
  }

  Real truncate() {
    return signum() < 0 ? ceiling() : floor();
  }

  /** To so many decimal places. A half goes away from zero, or else to the even neighbour. */
  Real round(Real places, boolean toEven) {
    Real unit = of(10).power(places);
    Real shifted = abs().times(unit).plus(ONE.dividedBy(TWO));
    Real nearest = shifted.floor();
    if (toEven && nearest.compare(shifted) == 0) {
      nearest = nearest.minus(nearest.remainder(TWO));
    }
    return nearest.times(of(signum())).dividedBy(unit);
  }

  Real sqrt() {
    if (signum() < 0) {
      throw new ArithmeticException("it takes the root of a negative number, which is NaN");
    }
    long root = (long) Math.sqrt(Math.max(low, 0));
    return isPoint() && root * root == (long) low
        ? of(root)
        : near(Math.sqrt(Math.max(low, 0)), Math.sqrt(high), () -> exact().sqrt());
  }

  Real power(Real exponent) {
    if (signum() == 0 && exponent.signum() != 0) {
      if (exponent.signum() < 0) {
        throw new ArithmeticException("it takes a negative power of 0, which is Infinity");
      }
      return ZERO;
    }
    Real whole = exponent.floor();
    if (whole.compare(exponent) == 0) {
      return whole.signum() < 0 ? ONE.dividedBy(power(-whole.toLong())) : power(whole.toLong());
    }
    if (signum() < 0) {
      throw new ArithmeticException(
          "it takes a fractional power of a negative number, which is NaN");
    }
    return positive()
        .overCorners(
            exponent, Math::pow, () -> fractionalPower(exponent.exact().rational()).exact());
  }

  private Real power(long exponent) {
    Real power = ONE;
    for (long bit = Long.highestOneBit(exponent); bit > 0; bit >>= 1) {
      power = (exponent & bit) == 0 ? power.times(power) : power.times(power).times(this);
    }
    return exponent <= MOST_EXPONENT || power.isPoint()
        ? power
        : new Real(power.low, power.high, Real::unknown);
  }

  /** It is known exactly if the root is a square root, or is whole. */
  private Real fractionalPower(BigFraction exponent) {
    long degree = exponent.getDenominator().min(BigInteger.valueOf(MOST_EXPONENT)).longValue();
    Real root = degree == 2 ? sqrt() : of(Math.round(Math.pow(low, 1.0 / degree)));
    if (degree == MOST_EXPONENT || root.power(degree).compare(this) != 0) {
      throw Surd.undecided();
    }
    return root.power(of(exponent.getNumerator().longValueExact()));
  }

  /** Of a positive number, to a positive base other than 1. It is known exactly if it is whole. */
  Real logarithm(Real base) {
    Real near = ln().dividedBy(base.ln());
    return new Real(
        near.low,
        near.high,
        () -> {
          Real whole = of(Math.round(near.low));
          return base.power(whole).compare(this) == 0 ? whole.exact() : unknown();
        });
  }

  /** Of a positive number. */
  Real ln() {
    return isPoint() && low == 1
        ? ZERO
        : near(Math.log(positive().low), Math.log(high), Real::unknown);
  }

  /** For a function that needs its bounds, and not only the number, to be above zero. */
  private Real positive() {
    if (low <= 0) {
      throw Surd.undecided();
    }
    return this;
  }

  /** For a transcendental function whose slope is at most 1, and whose value at 0 is whole. */
  Real gently(DoubleUnaryOperator function) {
    double value = function.applyAsDouble(low);
    double spread = Math.nextUp(high - low) + 2 * Math.ulp(value);
    return isPoint() && low == 0
        ? of((long) value)
        : near(value - spread, value + spread, Real::unknown);
  }

  /** Of a whole number. */
  long toLong() {
    if (isPoint()) {
      return (long) low;
    }
    BigInteger whole = exact().floor();
    if (whole.bitLength() >= Long.SIZE) {
      throw new ArithmeticException("long overflow");
    }
    return whole.longValue();
  }

  /** To be shown, and not to be reckoned with. A number that is known exactly is cut short. */
  KnownDigits shown() {
    if (isPoint()) {
      return new KnownDigits(BigDecimal.valueOf((long) low), true);
    }
    Surd shifted;
    try {
      shifted = exact().times(Surd.of(BigDecimal.TEN.pow(SHOWN_PLACES)));
    } catch (ArithmeticException inexact) {
      return KnownDigits.between(low, high);
    }
    BigInteger units = shifted.signum() < 0 ? shifted.negate().floor().negate() : shifted.floor();
    BigDecimal cut = new BigDecimal(units, SHOWN_PLACES);
    return shifted.plus(Surd.of(new BigFraction(units.negate()))).signum() == 0
        ? new KnownDigits(new BigDecimal(cut.stripTrailingZeros().toPlainString()), true)
        : new KnownDigits(cut, false);
  }
}
