package dev.nimbus.core;

import java.math.BigInteger;
import java.util.regex.Pattern;

/** Whole numbers as people type them. */
public final class WholeNumbers {
  private static final Pattern PADDED = Pattern.compile("[-+]?0[0-9]+");

  private WholeNumbers() {}

  /**
   * Returns the digits, unless they look like the tail of 10,000, which a comma would cut in two.
   */
  public static String unpadded(String digits) {
    if (PADDED.matcher(digits).matches()) {
      throw Failure.refused(
          "%s has a leading zero; commas part numbers, so write ten thousand as 10000, and seven as 7"
              .formatted(digits));
    }
    return digits;
  }

  /** For a count that is only to be compared or estimated with. */
  public static long atMostLong(BigInteger count) {
    return count.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
  }
}
