package dev.nimbus.engine.period;

import dev.nimbus.core.Failure;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.math3.primes.Primes;

/** The statement that G(n + period) = G(n) + saltus for all n from the preperiod on. */
public record Periodicity(long period, long preperiod, long saltus) implements Serializable {
  private static final Pattern PART = Pattern.compile("(period|from|saltus)=(-?[0-9]{1,15})");

  /** Reads a claim: {@code period=P,from=I[,saltus=S]}. */
  public static Periodicity parse(String text) {
    Map<String, Long> parts = new HashMap<>();
    for (String part : text.toLowerCase(Locale.ROOT).split(",", -1)) {
      Matcher matcher = PART.matcher(part.strip().replaceAll("\\s*=\\s*", "="));
      if (!matcher.matches()) {
        String form = "period=, from= or saltus= and a whole number of up to 15 digits";
        throw badClaim(text, "'" + part + "' is not " + form);
      }
      if (parts.put(matcher.group(1), Long.valueOf(matcher.group(2))) != null) {
        throw badClaim(text, "it gives " + matcher.group(1) + " twice");
      }
    }
    Long period = parts.get("period");
    Long from = parts.get("from");
    if (period == null || from == null) {
      throw badClaim(text, "it needs both period and from, as in period=12,from=71");
    }
    if (period < 1 || from < 0) {
      throw badClaim(
          text, period < 1 ? "the period must be at least 1" : "from cannot be negative");
    }
    return new Periodicity(period, from, parts.getOrDefault("saltus", 0L));
  }

  private static Failure badClaim(String text, String cause) {
    return Failure.refused("bad claim '" + text + "': " + cause);
  }

  /** For how many n this holds within so many values. */
  public long matches(long size) {
    return size - period - preperiod;
  }

  /** Whether it is worth a mention: two whole periods are there, and it explains much. */
  public boolean isApparent(long size) {
    return saltus >= 0 && matches(size) >= Math.max(period, size / 4);
  }

  /** Any value, from a sequence that holds the first period. */
  public long valueAt(long heap, ValueSequence sequence) {
    long periods = Math.max(0, heap - preperiod) / period;
    return sequence.get(heap - periods * period) + periods * saltus;
  }

  /** The same for a heap of any size. */
  public BigInteger valueAt(BigInteger heap, ValueSequence sequence) {
    BigInteger periods =
        heap.subtract(BigInteger.valueOf(preperiod))
            .max(BigInteger.ZERO)
            .divide(BigInteger.valueOf(period));
    long first = heap.subtract(periods.multiply(BigInteger.valueOf(period))).longValue();
    return periods
        .multiply(BigInteger.valueOf(saltus))
        .add(BigInteger.valueOf(sequence.get(first)));
  }

  /** Of a repeat that is true: the least period, and the least preperiod from {@code start} on. */
  public Periodicity least(ValueSequence sequence, long start) {
    Periodicity least = this;
    for (int prime :
        period == 1 ? List.<Integer>of() : Primes.primeFactors(Math.toIntExact(period))) {
      Periodicity shorter = new Periodicity(least.period / prime, preperiod, least.saltus / prime);
      if (least.saltus % prime == 0
          && LongStream.range(preperiod, preperiod + least.period)
              .allMatch(heap -> shorter.valueAt(heap, sequence) == sequence.get(heap))) {
        least = shorter;
      }
    }
    long from = preperiod;
    while (from > start
        && sequence.get(from - 1) + least.saltus == sequence.get(from - 1 + least.period)) {
      from--;
    }
    return new Periodicity(least.period, from, least.saltus);
  }

  /** As {@link #parse} reads it. */
  public String format() {
    return "period=%d,from=%d,saltus=%d".formatted(period, preperiod, saltus);
  }

  /** The three numbers by name, in the order in which a certificate's report gives them. */
  public Map<String, Object> facts() {
    return new TreeMap<>(Map.of("period", period, "preperiod", preperiod, "saltus", saltus));
  }

  /** As in G(n+12) = G(n). */
  public String equation(String function) {
    return "%s(n+%d) = %s(n)%s"
        .formatted(function, period, function, saltus == 0 ? "" : "%+d".formatted(saltus));
  }

  public String describe() {
    return "period %,d%s from heap %,d"
        .formatted(period, saltus == 0 ? "" : " with saltus %,d".formatted(saltus), preperiod);
  }
}
