package dev.nimbus.engine;

import dev.nimbus.engine.read.TableReader;
import dev.nimbus.engine.verify.TableCheck;
import java.util.List;
import java.util.Optional;

/**
 * Some games, and what Nimbus knows about them. A family is a folder, and one line in the list of
 * the {@code api} package. It also implements the interface of each thing that it can do:
 *
 * <ul>
 *   <li>{@link BlockFamily} gives games their positions, from which the engine makes tables;
 *   <li>{@link JobFamily} makes and reads tables by itself;
 *   <li>{@link LoadingFamily} reads rules that are not built in;
 *   <li>{@link SearchFamily} splits positions into components, for a search;
 *   <li>{@link TermFamily} makes the terms of a sum;
 *   <li>{@link MatchFamily} plays by strategies of its own.
 * </ul>
 */
public interface Family {
  /** The specs that it reads, as {@code nimbus games} lists them. */
  List<GameEntry> entries();

  /** The entry that a tidy spec is meant for, well formed or not. */
  default Optional<GameEntry> entry(String spec) {
    return entries().stream()
        .filter(entry -> entry.name().equals(spec.split(":", 2)[0]))
        .findFirst();
  }

  /** The kinds of certificate that are about its games alone. */
  default List<CertificateKind> certificates() {
    return List.of();
  }

  /** What checks a table that it opened, if the usual check does not. */
  default Optional<TableCheck> check(TableReader table) {
    return Optional.empty();
  }
}
