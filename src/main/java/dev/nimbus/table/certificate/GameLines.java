package dev.nimbus.table.certificate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimbus.core.Failure;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.StoredRules;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines in which a certificate names its game, and holds rules that are not built in. */
public final class GameLines {
  private GameLines() {}

  public static String gameLine(String spec) {
    return "game " + escaped(spec);
  }

  public static Stream<String> rulesLine(@Nullable StoredRules rules) {
    return Stream.ofNullable(rules).map(stored -> "rules " + escaped(Json.tree(stored).toString()));
  }

  /** Text as one word of ASCII. */
  public static String escaped(String text) {
    return Pattern.compile("[^!-$&-~]+")
        .matcher(text)
        .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
  }

  public static String unescaped(String word) {
    try {
      return URLDecoder.decode(word.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Failure.damaged("it has a stray %").because(e);
    }
  }
}
