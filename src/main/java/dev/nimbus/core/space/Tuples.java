package dev.nimbus.core.space;

import dev.nimbus.core.WholeNumbers;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Positions as numbers with commas between them. */
public final class Tuples {
  private static final Pattern SEPARATOR = Pattern.compile("(?U)\\s*[,;]\\s*|\\s+");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+");

  private Tuples() {}

  /** Without the brackets, quotes and spaces that people put round a position. */
  public static String bare(String text) {
    return text.strip().replaceAll("^[(\\[](.*)[)\\]]$", "$1").replace("\"", "").strip();
  }

  public static boolean isStart(String text) {
    return bare(text).equalsIgnoreCase("start");
  }

  public static Optional<long[]> parse(String text) {
    String[] fields = SEPARATOR.split(bare(text), -1);
    return Stream.of(fields).allMatch(NUMBER.asMatchPredicate())
        ? Optional.of(Stream.of(fields).mapToLong(Tuples::saturated).toArray())
        : Optional.empty();
  }

  /** A number too long for 64 bits is just another number outside the table. */
  private static long saturated(String digits) {
    BigInteger number = new BigInteger(WholeNumbers.unpadded(digits));
    return number.bitLength() < Long.SIZE ? number.longValue() : Long.MAX_VALUE;
  }

  public static String format(long[] position) {
    return LongStream.of(position).mapToObj(Long::toString).collect(Collectors.joining(","));
  }
}
