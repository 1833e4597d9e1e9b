package dev.nimbus.core.polyhedra;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

import dev.nimbus.core.space.Box;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A constant, plus whole multiples of numbered variables. As a constraint it says that its value is
 * at least 0. An overflow throws {@link ArithmeticException}.
 */
public final class Linear implements Serializable {
  public static final Linear ZERO = constant(0);

  /** The last is not 0, so that equal forms have equal arrays. */
  private final long[] coefficients;

  private final long constant;

  public Linear(long[] coefficients, long constant) {
    int length = coefficients.length;
    while (length > 0 && coefficients[length - 1] == 0) {
      length--;
    }
    this.coefficients = Arrays.copyOf(coefficients, length);
    this.constant = constant;
  }

  public static Linear constant(long value) {
    return new Linear(new long[0], value);
  }

  public long constant() {
    return constant;
  }

  public static Linear variable(int index) {
    long[] unit = new long[index + 1];
    unit[index] = 1;
    return new Linear(unit, 0);
  }

  /** The variables from 0 up to this count. */
  public static List<Linear> variables(int count) {
    return IntStream.range(0, count).mapToObj(Linear::variable).toList();
  }

  /** The first variables, plus a multiple of a vector. */
  public static List<Linear> shifted(long[] vector, int times) {
    return IntStream.range(0, vector.length)
        .mapToObj(i -> variable(i).plus(times * vector[i]))
        .toList();
  }

  /** One more than the last variable that it has. */
  public int width() {
    return coefficients.length;
  }

  public long coefficient(int variable) {
    return variable < coefficients.length ? coefficients[variable] : 0;
  }

  public boolean isConstant() {
    return coefficients.length == 0;
  }

  /** This times {@code scale}, plus the other times {@code factor}. */
  public Linear combine(long scale, Linear other, long factor) {
    long[] sum = new long[Math.max(width(), other.width())];
    for (int i = 0; i < sum.length; i++) {
      sum[i] =
          addExact(
              multiplyExact(scale, coefficient(i)), multiplyExact(factor, other.coefficient(i)));
    }
    return new Linear(
        sum, addExact(multiplyExact(scale, constant), multiplyExact(factor, other.constant)));
  }

  public Linear plus(Linear other) {
    return combine(1, other, 1);
  }

  public Linear plus(long amount) {
    return new Linear(coefficients, addExact(constant, amount));
  }

  public Linear minus(Linear other) {
    return combine(1, other, -1);
  }

  public Linear times(long factor) {
    return combine(factor, ZERO, 0);
  }

  /** The constraint that holds exactly where this one fails. */
  public Linear opposite() {
    return times(-1).plus(-1);
  }

  public Linear withoutConstant() {
    return new Linear(coefficients, 0);
  }

  public Linear without(int variable) {
    return combine(1, variable(variable), -coefficient(variable));
  }

  /** With these forms in place of its first variables. */
  public Linear substitute(List<Linear> forms) {
    Linear result = constant(constant);
    for (int i = 0; i < coefficients.length; i++) {
      if (coefficients[i] != 0) {
        result = result.combine(1, i < forms.size() ? forms.get(i) : variable(i), coefficients[i]);
      }
    }
    return result;
  }

  /** The same constraint on whole points, in its lowest terms: 2x - 1 becomes x - 1. */
  Linear tightened() {
    long divisor = 0;
    for (int i = 0; i < coefficients.length && divisor != 1; i++) {
      divisor = gcd(divisor, Math.absExact(coefficients[i]));
    }
    if (divisor <= 1) {
      return this;
    }
    long[] reduced = new long[coefficients.length];
    for (int i = 0; i < reduced.length; i++) {
      reduced[i] = coefficients[i] / divisor;
    }
    return new Linear(reduced, Math.floorDiv(constant, divisor));
  }

  /** A program that only reads tables need not have Commons Math. */
  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  /** How much it rises with a step along a vector. */
  public long along(long[] vector) {
    long sum = 0;
    for (int i = 0; i < coefficients.length; i++) {
      sum = addExact(sum, multiplyExact(coefficients[i], vector[i]));
    }
    return sum;
  }

  public long at(long[] point) {
    return addExact(along(point), constant);
  }

  public long greatestIn(Box box) {
    long[] corner = new long[width()];
    Arrays.setAll(corner, i -> coefficients[i] > 0 ? box.high()[i] : box.low()[i]);
    return at(corner);
  }

  public long leastIn(Box box) {
    return -times(-1).greatestIn(box);
  }

  /** As a Java expression, which does not look for overflow. */
  public String source(IntFunction<String> names) {
    StringBuilder sum = new StringBuilder();
    for (int i = 0; i < coefficients.length; i++) {
      long size = Math.abs(coefficients[i]);
      if (size != 0) {
        sum.append(coefficients[i] < 0 ? " - " : " + ");
        sum.append(size == 1 ? "" : size + "L * ").append(names.apply(i));
      }
    }
    if (constant != 0 || sum.isEmpty()) {
      sum.append(" + ").append(constant).append('L');
    }
    return "(" + sum.substring(sum.charAt(1) == '+' ? 3 : 1) + ")";
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Linear that
        && constant == that.constant
        && Arrays.equals(coefficients, that.coefficients);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(coefficients) + Long.hashCode(constant);
  }

  @Override
  public String toString() {
    return source(variable -> "v" + variable);
  }
}
