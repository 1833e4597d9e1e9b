package dev.nimbus.api.command;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.game.Game;
import dev.nimbus.table.commit.FamilyFolder;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.SurveyFolder;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Manifest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** One table of a family, which is null if it has not been begun. */
  public record Member(Map<String, Long> parameters, @Nullable Result table) {}

  /** The tables of a family. */
  public record FamilyResult(String pattern, String path, List<Member> members) {}

  /** What the folder holds, if that is a survey or a sweep. */
  public Optional<Survey.Result> survey(Session session) {
    return withNoTable(session).flatMap(SurveyFolder::in).map(Survey.Result::of);
  }

  /** What the folder holds, if that is a family. */
  public Optional<FamilyResult> family(Session session) {
    return withNoTable(session)
        .flatMap(folder -> new FamilyFolder(folder).read())
        .map(
            family ->
                new FamilyResult(
                    family.pattern(),
                    session.folder(directory).path(""),
                    family.members().stream()
                        .map(
                            member ->
                                family.isStale(member)
                                    ? new Member(member, null)
                                    : member(session, member))
                        .toList()));
  }

  private Optional<Folder> withNoTable(Session session) {
    return Optional.of(session.folder(directory))
        .filter(folder -> !folder.exists(Job.FILE) && !folder.exists(Manifest.FILE));
  }

  private Member member(Session session, Map<String, Long> parameters) {
    Info table = new Info(session.folder(directory).uri(FamilyFolder.path(parameters)));
    return new Member(
        parameters, table.withNoTable(session).isPresent() ? null : table.run(session));
  }

  public Result run(Session session) {
    Folder folder = session.folder(directory);
    Job unfinished = folder.exists(Manifest.FILE) ? null : Job.read(folder).orElse(null);
    if (unfinished != null) {
      return new Result(
          folder.path(""),
          unfinished,
          null,
          new PendingTable(folder, unfinished).receipts().blocks().length,
          List.of());
    }
    Manifest manifest = Manifest.read(folder);
    session.catalogue().open(folder, manifest, false).table().index().checkListing();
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
