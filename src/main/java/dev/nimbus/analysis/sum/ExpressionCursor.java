package dev.nimbus.analysis.sum;

import dev.nimbus.core.Failure;
import dev.nimbus.core.WholeNumbers;
import java.math.BigInteger;

/** A place in an expression. Spaces before a symbol or a number are passed over. */
final class ExpressionCursor {
  private static final int MOST_DIGITS = 10_000;
  private static final int CONTEXT = 30;

  private final String text;
  private int at;

  ExpressionCursor(String text) {
    this.text = text;
  }

  /** The index of the next symbol. */
  int place() {
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
      at++;
    }
    return at;
  }

  void moveTo(int place) {
    at = place;
  }

  boolean atEnd() {
    return place() == text.length();
  }

  /** Whether the next symbol is one of these. */
  boolean sees(String symbols) {
    return !atEnd() && symbols.indexOf(text.charAt(at)) >= 0;
  }

  boolean takes(String symbols) {
    boolean seen = sees(symbols);
    at += seen ? 1 : 0;
    return seen;
  }

  boolean seesDigit() {
    return sees("0123456789");
  }

  BigInteger number() {
    if (!seesDigit()) {
      throw expected("a whole number");
    }
    int start = at;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    if (at - start > MOST_DIGITS) {
      throw refused(start, "a number has at most %,d digits".formatted(MOST_DIGITS));
    }
    return new BigInteger(WholeNumbers.unpadded(text.substring(start, at)));
  }

  /** The text before the first of some symbols that is outside double quotes, or before the end. */
  String until(String symbols) {
    int start = place();
    for (; at < text.length() && symbols.indexOf(text.charAt(at)) < 0; at++) {
      if (text.charAt(at) == '"') {
        int quote = at;
        at = text.indexOf('"', quote + 1);
        if (at < 0) {
          throw refused(quote, "this quote is never closed");
        }
      }
    }
    return text.substring(start, at).strip();
  }

  Failure expected(String what) {
    return refused(place(), "expected " + what + (atEnd() ? ", but the expression ends" : ""));
  }

  /** Names the column, and marks it beneath the text around it. */
  Failure refused(int place, String cause) {
    String before =
        (place > CONTEXT ? "..." : "") + text.substring(Math.max(0, place - CONTEXT), place);
    String after =
        text.substring(place, Math.min(text.length(), place + CONTEXT))
            + (place + CONTEXT < text.length() ? "..." : "");
    return Failure.refused(
        "column %d: %s".formatted(text.codePointCount(0, place) + 1, cause),
        "  " + (before + after).replaceAll("\\p{Cntrl}", " "),
        "  " + " ".repeat(before.length()) + "^");
  }
}
