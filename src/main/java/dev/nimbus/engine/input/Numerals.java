package dev.nimbus.engine.input;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;

/** Ids that spell a number, such as 2, 2.0, +2 and 2e0. With leading zeros, an id is a code. */
final class Numerals {
  /** From here on, a double cannot tell whole numbers apart. */
  static final double INEXACT = 0x1p53;

  private static final Pattern NUMERAL =
      Pattern.compile("[-+]?((0|[1-9]\\d{0,99})(\\.\\d{0,99})?|\\.\\d{1,99})([eE][-+]?\\d{1,3})?");

  private Numerals() {}

  /** The one plain spelling of an id's number, if it has a number. */
  static Optional<String> plain(String id) {
    if (Decimal.isCanonical(id)) {
      return Optional.of(id);
    }
    // Full-width digits count, but not such signs as a raised or a circled 2.
    boolean wide = id.chars().allMatch(Character::isDigit);
    return NUMERAL.matcher(wide ? Normalizer.normalize(id, Normalizer.Form.NFKC) : id).matches()
        ? Optional.of(new BigDecimal(id).stripTrailingZeros().toPlainString())
        : Optional.empty();
  }

  /** Codes too: all that no header would be. */
  static boolean looksLikeOne(String id) {
    return id.matches("[-+.0-9]+") || plain(id).isPresent();
  }

  /** A quick test, which spares most texts from being made a String. */
  static boolean mayBeUnusual(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      byte b = bytes[at];
      if ((b < '0' || b > '9') && b != '.' && b != '-' && b != '+' && b != 'e' && b != 'E') {
        return false;
      }
    }
    return !Decimal.isCanonical(bytes, from, to);
  }

  /** Whether it was printed from a double that is too large to be exact. */
  static boolean mayBeRounded(String numeral) {
    return (numeral.contains(".") || numeral.lastIndexOf('+') > 0)
        && Math.abs(Double.parseDouble(numeral)) >= INEXACT;
  }
}
