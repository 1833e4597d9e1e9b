package dev.nimbus.engine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.engine.Catalogue;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.StoredRules;
import dev.nimbus.table.format.TableSpec;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a certificate names its game, and holds rules that are not built in. */
public final class RecordedGame {
  private RecordedGame() {}

  public static String gameLine(String spec) {
    return "game " + escaped(spec);
  }

  public static Stream<String> rulesLine(@Nullable StoredRules rules) {
    return Stream.ofNullable(rules).map(stored -> "rules " + escaped(Json.tree(stored).toString()));
  }

  /** Text as one word of ASCII. */
  private static String escaped(String text) {
    return Pattern.compile("[^!-$&-~]+")
        .matcher(text)
        .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
  }

  private static String unescaped(String word) {
    try {
      return URLDecoder.decode(word.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw Failure.damaged("it has a stray %").because(e);
    }
  }

  /** From what follows the keys of those lines. A user's rules run only with {@code trust}. */
  public static Game open(
      String spec, List<String> stored, boolean misere, Catalogue catalogue, boolean trust) {
    TableSpec recorded =
        TableSpec.of("", List.of(), Goal.values(misere))
            .withGame(
                unescaped(spec),
                stored.isEmpty() ? null : Json.parse(unescaped(stored.get(0)), StoredRules.class));
    Game game = catalogue.recorded(recorded, trust);
    if (stored.size() > 1 || !escaped(game.spec()).equals(spec)) {
      throw Failure.damaged("it does not record the game %s as Nimbus does".formatted(game.spec()));
    }
    catalogue
        .provenance(game)
        .obstacle()
        .ifPresent(
            obstacle -> {
              throw Failure.refused(
                  obstacle
                      .replace("the table", "the certificate")
                      .replace("under \"source\" in manifest.json", "in its line 'rules'"));
            });
    return game;
  }

  /** What a statement must add if the name of its game does not say what the rules are. */
  public static String proviso(Game game, Catalogue catalogue) {
    StoredRules rules = catalogue.provenance(game).stored();
    return rules == null ? "" : ", by the rules with the SHA-256 " + rules.sha256();
  }
}
