package dev.nimbus.table;

import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.plugin.Games;
import dev.nimbus.plugin.UserGame;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A finished table, open for reading. */
public final class Table implements Serializable {
  private final Plan plan;
  private final TableFiles files;

  public Table(Folder folder, Plan plan, List<TableFile> files) {
    this.plan = plan;
    this.files = new TableFiles(folder, files, plan.problem().sides());
  }

  /** With {@code trust}, rules that are stored in the table may run. */
  public static Table of(Folder folder, Manifest manifest, boolean trust) throws IOException {
    Recipe recipe = manifest.job().recipe();
    if (recipe.input() != null) {
      throw Failure.refused(folder.path("") + " is the table of a graph, which has no heaps");
    }
    return of(folder, manifest, Games.recorded(recipe.game(), recipe.rules(), trust));
  }

  static Table of(Folder folder, Manifest manifest, Game named) {
    Job job = manifest.job();
    return new Table(folder, job.plan(job.recipe().problem(named)), manifest.files());
  }

  /** Reads the manifest, or says why the folder holds no finished table. */
  public static Manifest manifest(Folder folder) throws IOException {
    if (folder.exists(Manifest.FILE)) {
      return Manifest.read(folder);
    }
    Job job =
        Job.read(folder)
            .orElseThrow(() -> Failure.refused("there is no table in " + folder.path("")));
    if (new Draft(folder, job).isStarted()) {
      throw Failure.refused(
          "the table in %s is unfinished; to finish it, solve %s there again"
              .formatted(folder.path(""), job.recipe().describe()));
    }
    throw Failure.damaged(folder.path(Manifest.FILE) + " is missing");
  }

  /** Checks, without reading them, that the files are the ones that the manifest lists. */
  public static void checkListing(Folder folder, Manifest manifest) throws IOException {
    Map<String, Long> found = new TreeMap<>();
    for (Part part : Part.values()) {
      folder.list(part.folder()).entrySet().stream()
          .filter(entry -> !Folder.isHidden(entry.getKey()))
          .forEach(entry -> found.put(part.folder() + "/" + entry.getKey(), entry.getValue()));
    }
    for (TableFile file : manifest.files()) {
      file.checkSize(folder, found.getOrDefault(file.path(), Folder.NO_FILE));
      found.remove(file.path());
    }
    if (!found.isEmpty()) {
      throw Failure.damaged(
          folder.path(found.keySet().iterator().next())
              + " is not in the manifest, yet readers of its folder would take it for rows");
    }
  }

  public Folder folder() {
    return files.folder();
  }

  TableFiles files() {
    return files;
  }

  public Plan plan() {
    return plan;
  }

  public Problem problem() {
    return plan.problem();
  }

  /** Why the game's moves cannot be listed, if they cannot. */
  public Optional<String> obstacleToRules() {
    return UserGame.within(problem().game()).flatMap(UserGame::obstacle);
  }

  /** A block's file; a block with no rows has none. */
  public Optional<TableFile> file(Part part, long block) {
    return files.file(part, block);
  }

  public Optional<RowFile> open(Part part, long block) throws IOException {
    return files.open(part, block);
  }

  public RowFile open(TableFile file) throws IOException {
    return files.open(file);
  }

  public List<TableFile> files(Part part) {
    return files.of(part);
  }
}
