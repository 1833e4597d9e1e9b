package dev.nimbus.engine;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Goal;
import dev.nimbus.game.Game;
import dev.nimbus.table.certificate.GameLines;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.StoredRules;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Optional;

/**
 * The game that a certificate names.
 *
 * @param trust whether a user's rules in the certificate may run
 */
public record RecordedGame(String spec, Catalogue catalogue, boolean trust) {
  /** For a kind of certificate that holds no rules. */
  public Game builtIn() {
    return open(List.of());
  }

  /** With what follows the key of each line {@code rules}. */
  public Game open(List<String> stored) {
    if (stored.size() > 1) {
      throw Failure.damaged("it has more than one line of rules");
    }
    StoredRules rules =
        stored.isEmpty() ? null : Json.parse(GameLines.unescaped(stored.get(0)), StoredRules.class);
    Game game =
        catalogue.recorded(
            TableSpec.of(spec, List.of(), Goal.values(false)).withGame(spec, rules), trust);
    Optional<String> obstacle = catalogue.provenance(game).obstacle();
    if (obstacle.isPresent()) {
      throw Failure.refused(
          obstacle
              .get()
              .replace("the table", "the certificate")
              .replace("under \"source\" in manifest.json", "in its line 'rules'"));
    }
    return game;
  }

  /** What a statement must add, if the name of its game does not say what the rules are. */
  public String proviso(Game game) {
    StoredRules rules = catalogue.provenance(game).stored();
    return rules == null ? "" : ", by the rules with the SHA-256 " + rules.sha256();
  }
}
