package dev.nimbus.family.oneheap.rules;

import dev.nimbus.engine.Arguments;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An octal or hexadecimal game. */
public record CodedGame(int[] digits) implements TakeAndBreakGame {
  private static final int MOST_DIGITS = 256;
  private static final Pattern CODE = Pattern.compile("[0-9a-f]?\\.[0-9a-f]+|[0-9a-f]\\.");

  /** Whether a spec is meant as a code, well formed or not. */
  public static boolean isMeant(String spec) {
    return spec.matches("[-+]?[0-9.].*|[a-f]\\..*");
  }

  public static CodedGame parse(Arguments arguments) {
    String text = arguments.text();
    if (!CODE.matcher(text).matches()) {
      throw arguments.invalid(
          "a code is one digit, a point and more digits, each from 0 to 9 or A to F, as in 0.77 or 0.3F");
    }
    CodedGame game = of(text);
    if ((game.digits[0] & 3) != 0) {
      throw arguments.invalid(
          "the digit before the point is for moves that take nothing, so it can only split: it must be 0, 4, 8 or C");
    }
    if (game.digits.length > 1 + MOST_DIGITS) {
      throw arguments.invalid("a code has at most " + MOST_DIGITS + " digits after the point");
    }
    return game;
  }

  public static CodedGame of(String code) {
    String all = (code.startsWith(".") ? "0" : "") + code.replace(".", "");
    String significant = all.replaceFirst("(?<=.)0+$", "");
    return new CodedGame(significant.chars().map(digit -> Character.digit(digit, 16)).toArray());
  }

  @Override
  public String spec() {
    String all = IntStream.of(digits).mapToObj("%X"::formatted).collect(Collectors.joining());
    return all.charAt(0) + "." + (digits.length == 1 ? "0" : all.substring(1));
  }
}
