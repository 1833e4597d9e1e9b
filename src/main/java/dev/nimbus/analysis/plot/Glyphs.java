package dev.nimbus.analysis.plot;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Letters of 5 by 9 dots, so that a PNG needs no font. */
final class Glyphs {
  static final int WIDTH = 5;

  /** Each word is a character, and its rows from the top as digits in base 32. */
  private static final String ROWS =
      """
      0ehjlphe 14c4444e 2eh1248v 3eh161he 426aiv22 5vgu11he 6egguhhe 7v124444 8ehhehhe
      9ehhf11e a00e1fhf bgguhhhu c00fgggf d11fhhhf e00ehvgf f78u8888 g00fhhhf1e hgguhhhh
      i40c444e j2062222ic kggiksih lc44444e m00ullll n00uhhhh o00ehhhe p00uhhhugg q00fhhhf11
      r00noggg s00fge1u t88u8887 u00hhhhf v00hhha4 w00hhlla x00ha4ah y00hhhhf1e z00v248v
      Gehgjhhe Mhrllhhh Nhpljhhh Puhhuggg Sfgge11u Tv444444 .0000004 ,000000448 :0040004
      ;004000448 +044v440 -000e000 =00v0v00 /11248gg (2488842 )8422248 _0000000v ?eh12404
      """;

  private static final Map<Character, String> BY_CHARACTER =
      Stream.of(ROWS.strip().split("\\s+"))
          .collect(Collectors.toMap(word -> word.charAt(0), word -> word.substring(1)));

  private Glyphs() {}

  /** The dots of each row, as bits. Most capitals are drawn small. */
  static int[] of(char character) {
    String rows =
        character == ' '
            ? ""
            : BY_CHARACTER.getOrDefault(
                character, BY_CHARACTER.get(Character.toLowerCase(character)));
    return rows == null ? of('?') : rows.chars().map(digit -> Character.digit(digit, 32)).toArray();
  }
}
