package dev.nimbus.family.partizan;

import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.Family;
import dev.nimbus.engine.GameEntry;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.family.partizan.rules.AngelRules;
import dev.nimbus.family.partizan.rules.CatsAndMouseRules;
import dev.nimbus.family.partizan.rules.PartizanGame;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Set;

/** Games in which the sides have different moves: the Angel game, and cats and mouse. */
public final class PartizanFamily implements Family {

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
}
