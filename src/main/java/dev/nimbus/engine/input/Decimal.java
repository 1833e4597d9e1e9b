package dev.nimbus.engine.input;

import java.nio.charset.StandardCharsets;

/**
 * Whole numbers in the one way that a 64-bit integer prints, so that no id changes its spelling.
 */
public final class Decimal {
  private static final int MOST_DIGITS = 19;

  private Decimal() {}

  public static boolean isCanonical(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return isCanonical(bytes, 0, bytes.length);
  }

  public static boolean isCanonical(byte[] bytes, int from, int to) {
    boolean negative = from < to && bytes[from] == '-';
    int first = negative ? from + 1 : from;
    if (first == to || to - first > MOST_DIGITS || (bytes[first] == '0' && to - from > 1)) {
      return false;
    }
    for (int at = first; at < to; at++) {
      if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      }
    }
    return to - first < MOST_DIGITS || (parse(bytes, from, to) < 0) == negative;
  }

  public static long parse(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    long value = 0;
    for (int at = negative ? from + 1 : from; at < to; at++) {
      value = value * 10 + (bytes[at] - '0');
    }
    return negative ? -value : value;
  }
}
