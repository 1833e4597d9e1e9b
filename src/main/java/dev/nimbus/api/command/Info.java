package dev.nimbus.api.command;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.game.Game;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Manifest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes a table, finished or not. */
public record Info(String directory) {
  /**
   * What a folder holds.
   *
   * @param manifest null while the table is unfinished
   * @param sides their names, in a partizan game
   */
  public record Result(
      String path, Job job, @Nullable Manifest manifest, long blocksDone, List<String> sides) {}

  public Result run(Session session) {
    Folder folder = session.folder(directory);
    Job unfinished = folder.exists(Manifest.FILE) ? null : Job.read(folder).orElse(null);
    if (unfinished != null) {
      return new Result(
          folder.path(""),
          unfinished,
          null,
          new PendingTable(folder, unfinished).finishedBlocks().length,
          List.of());
    }
    Manifest manifest = Manifest.read(folder);
    manifest.checkListing(folder);
    return of(session, folder, manifest);
  }

  static Result of(Session session, Folder folder, Manifest manifest) {
    List<String> sides = List.of();
    if (manifest.totals().sides() != null) {
      Game game = session.catalogue().builtIn(manifest.spec().game());
      sides = session.catalogue().familyOf(game).sides(game);
    }
    return new Result(
        folder.path(""), manifest.job(), manifest, manifest.job().layout().blocks(), sides);
  }
}
