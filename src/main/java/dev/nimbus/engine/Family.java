package dev.nimbus.engine;

import dev.nimbus.core.Goal;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.layers.LayerJob;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Problem;
import dev.nimbus.engine.model.Provenance;
import dev.nimbus.engine.plain.RankMethod;
import dev.nimbus.engine.read.BlockTable;
import dev.nimbus.engine.read.TableReader;
import dev.nimbus.engine.search.SearchGame;
import dev.nimbus.engine.solve.SolveJob;
import dev.nimbus.engine.solve.TableJob;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.engine.verify.ProofRules;
import dev.nimbus.engine.verify.TableCheck;
import dev.nimbus.game.Game;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Games that share a kind of position, and the ways to solve them. A family is a folder and one
 * line in the list of the {@code api} package. Most need only the first three methods.
 */
public interface Family {
  /** The specs that it reads, as {@code nimbus games} lists them. */
  List<GameEntry> entries();

  /** Whether the game is played on its kind of position. */
  default boolean has(Game game) {
    return false;
  }

  /** Gives a game that it {@link #has} a space, and the methods that could solve it. */
  default Problem problem(Game game, TableSpec spec) {
    throw new UnsupportedOperationException(game.spec());
  }

  /**
   * The same for the positions that play reaches from the spec's start, which may need no bounds.
   */
  default Problem reachable(Game game, TableSpec spec) {
    return problem(game, spec);
  }

  /** Those that its games take, of the settings that are not for every game. */
  default Set<Setting> settings() {
    return Set.of();
  }

  /** The names of the two sides, if they have different moves. */
  default List<String> sides(Game game) {
    return List.of();
  }

  /** The entry that a tidy spec is meant for, well formed or not. */
  default Optional<GameEntry> entry(String spec) {
    return entries().stream()
        .filter(entry -> entry.name().equals(spec.split(":", 2)[0]))
        .findFirst();
  }

  /** Reads a position that is to be worked out with no table. */
  default Query query(Game game, String position, boolean misere) {
    Problem problem = problem(game, TableSpec.of(game.spec(), List.of(), Goal.values(misere)));
    problem.validate();
    return new Query(problem, problem.space().parse(position), () -> Optional.of(problem));
  }

  /** The game with its own components and canonical forms, if it has any. */
  default Optional<SearchGame> searchGame(Game game, boolean misere) {
    return Optional.empty();
  }

  /** What checks the certificate of such a search. It refuses symmetries that the game lacks. */
  default Optional<ProofRules<?>> proofRules(Game game, boolean misere, List<int[]> symmetries) {
    return Optional.empty();
  }

  /** A game whose rules come from outside Nimbus, if the spec names one. */
  default Optional<Game> load(String spec, Catalogue catalogue) {
    return Optional.empty();
  }

  /** The same, as a table records it. Without {@code trust}, code in the table must not run. */
  default Optional<Game> recorded(TableSpec spec, boolean trust) {
    return Optional.empty();
  }

  /** Of a game that it loaded. */
  default Optional<Provenance> provenance(Game game) {
    return Optional.empty();
  }

  /** The job for a spec that it solves by itself, and not in blocks of a {@link Problem}. */
  default Optional<TableJob> job(SolveOrder order, Catalogue catalogue, Cluster cluster) {
    return Optional.empty();
  }

  /** The job for the plan of one of its problems. */
  default TableJob job(Plan plan, Cluster cluster) {
    return plan.method() instanceof RankMethod
            && !RankMethod.isHeldWhole(plan.problem(), cluster.settings().machine())
        ? new LayerJob(plan.problem(), plan, 0, cluster)
        : new SolveJob(plan, cluster);
  }

  /** Opens the table of one of its problems. */
  default BlockTable open(Problem problem, Folder folder, Manifest manifest) {
    return new BlockTable(problem, folder, manifest);
  }

  /** Opens a table that it solved by itself. */
  default Optional<TableReader> open(Folder folder, Manifest manifest) {
    return Optional.empty();
  }

  /** What checks a table that it opened, if the usual check does not. */
  default Optional<TableCheck> check(TableReader table) {
    return Optional.empty();
  }
}
