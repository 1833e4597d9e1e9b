package dev.nimbus.engine;

import dev.nimbus.core.Setting;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Set;

/**
 * A table as it was asked for, before its game is known.
 *
 * @param blockSize the most positions in a block, or 0 to choose freely
 * @param special the settings that were given, of those that are not for every game
 * @param options the records in which families have settings of their own
 */
public record SolveOrder(
    TableSpec spec, long blockSize, List<Setting> special, List<Record> options) {
  public <T> T option(Class<T> type) {
    return options.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }

  /** Refuses a setting that the game's family does not take. */
  public void requireOnly(Set<Setting> taken, String game) {
    for (Setting setting : special) {
      if (!taken.contains(setting)) {
        throw setting.notFor(game);
      }
    }
  }
}
