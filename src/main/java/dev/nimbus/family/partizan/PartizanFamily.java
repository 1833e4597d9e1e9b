package dev.nimbus.family.partizan;

import dev.nimbus.core.Setting;
import dev.nimbus.core.Specs;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.BlockFamily;
import dev.nimbus.engine.CertificateKind;
import dev.nimbus.engine.GameEntry;
import dev.nimbus.engine.MatchFamily;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.play.Match;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.family.partizan.check.CertificateFile;
import dev.nimbus.family.partizan.check.EscapeCertificate;
import dev.nimbus.family.partizan.play.AngelMatches;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.rules.CatsAndMouseRules;
import dev.nimbus.family.partizan.rules.PartizanGame;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.TableSpec;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Games in which the sides have different moves: the Angel game, and cats and mouse. */
public final class PartizanFamily implements BlockFamily, MatchFamily {
  @Override
  public List<GameEntry> entries() {
    return List.of(
        AngelRules.ENTRY,
        new GameEntry(
            "cats-and-mouse:N",
            "cats-and-mouse:8",
            "partizan: the mouse must get past cats that only advance",
            CatsAndMouseRules::parse));
  }

  @Override
  public boolean has(Game game) {
    return game instanceof PartizanGame;
  }

  @Override
  public Set<Setting> settings() {
    return Set.of(Setting.WINNER);
  }

  @Override
  public Problem problem(Game game, TableSpec spec) {
    return new PartizanProblem((PartizanGame) game, spec);
  }

  @Override
  public List<String> sides(Game game) {
    return ((PartizanGame) game).sides();
  }

  @Override
  public BlockTable open(Problem problem, Folder folder, Manifest manifest) {
    return new PartizanTable((PartizanProblem) problem, folder, manifest);
  }

  @Override
  public List<CertificateKind> certificates() {
    return List.of(CertificateFile.KIND, EscapeCertificate.KIND);
  }

  @Override
  public Optional<Match> match(
      String spec, String position, @Nullable String human, boolean misere, Duration patience) {
    if (entry(Specs.tidy(spec)).filter(AngelRules.ENTRY::equals).isEmpty()) {
      return Optional.empty();
    }
    PartizanProblem.requireNormal(spec, misere);
    return AngelMatches.onInfiniteBoard(spec, position, human)
        .or(
            () ->
                Optional.of(
                    AngelMatches.inRegion(
                        AngelRules.ENTRY.parse(spec),
                        position,
                        Objects.requireNonNullElse(human, "first"),
                        patience)));
  }
}
