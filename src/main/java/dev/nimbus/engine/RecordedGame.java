package dev.nimbus.engine;


import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.game.Game;
import dev.nimbus.table.certificate.GameLines;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.StoredRules;
import dev.nimbus.table.format.TableSpec;
import java.util.List;

/** The game that the {@link GameLines} of a certificate record. */
public final class RecordedGame {
  private RecordedGame() {}

  /** From what follows the keys of those lines. A user's rules run only with {@code trust}. */
  public static Game open(
      String spec, List<String> stored, boolean misere, Catalogue catalogue, boolean trust) {
    TableSpec recorded =
        TableSpec.of("", List.of(), Goal.values(misere))
            .withGame(
                GameLines.unescaped(spec),
                stored.isEmpty()
                    ? null
                    : Json.parse(GameLines.unescaped(stored.get(0)), StoredRules.class));
    Game game = catalogue.recorded(recorded, trust);
    if (stored.size() > 1 || !GameLines.escaped(game.spec()).equals(spec)) {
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
