package dev.nimbus.engine.term;

import java.math.BigInteger;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * An ordinal below w^w: the size of a Nim heap.
 *
 * @param terms its Cantor normal form, as the coefficient of each power of w; none is zero
 */
public record Ordinal(NavigableMap<Long, BigInteger> terms) implements Comparable<Ordinal> {
  public static final Ordinal ZERO = of(0);
  public static final Ordinal ONE = of(1);

  public Ordinal {
    terms = new TreeMap<>(terms);
    terms.values().removeIf(coefficient -> coefficient.signum() == 0);
  }

  public static Ordinal of(long number) {
    return of(BigInteger.valueOf(number));
  }

  public static Ordinal of(BigInteger number) {
    return new Ordinal(new TreeMap<>(Map.of(0L, number)));
  }

  public boolean isZero() {
    return terms.isEmpty();
  }

  /** Nothing, if it is infinite. */
  public Optional<BigInteger> finite() {
    return terms.higherKey(0L) == null
        ? Optional.of(terms.getOrDefault(0L, BigInteger.ZERO))
        : Optional.empty();
  }

  /**
   * w^k * 2^j is 2^(w*k + j), so the binary digits of all the coefficients add without carrying.
   */
  public Ordinal nimSum(Ordinal other) {
    NavigableMap<Long, BigInteger> sum = new TreeMap<>(terms);
    other.terms.forEach((power, coefficient) -> sum.merge(power, coefficient, BigInteger::xor));
    return new Ordinal(sum);
  }

  /** The one before, or one some way below a limit. */
  public Ordinal lower() {
    NavigableMap<Long, BigInteger> lower = new TreeMap<>(terms);
    long power = terms.firstKey();
    lower.merge(power, BigInteger.ONE, BigInteger::subtract);
    if (power > 0) {
      lower.put(power - 1, BigInteger.TEN);
    }
    return new Ordinal(lower);
  }

  @Override
  public int compareTo(Ordinal other) {
    Ordinal difference = nimSum(other);
    long power = difference.isZero() ? 0 : difference.terms.lastKey();
    return terms
        .getOrDefault(power, BigInteger.ZERO)
        .compareTo(other.terms.getOrDefault(power, BigInteger.ZERO));
  }

  /** As in {@code *5}, {@code *w} and {@code *(w+1)}. */
  public String nimber() {
    String text = toString();
    return text.equals("w") || finite().isPresent() ? "*" + text : "*(" + text + ")";
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("+").setEmptyValue("0");
    terms.descendingMap().forEach((power, times) -> text.add(term(power, times)));
    return text.toString();
  }

  private static String term(long power, BigInteger times) {
    String omega = power == 1 ? "w" : "w^" + power;
    return power == 0
        ? times.toString()
        : omega + (times.equals(BigInteger.ONE) ? "" : "*" + times);
  }
}
