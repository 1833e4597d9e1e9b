package dev.nimbus.table.commit;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Part;
import java.util.List;
import java.util.stream.Stream;

/** The names that a table or a survey keeps for itself, and that nothing else may be written to. */
public final class ReservedNames {

  private static final List<String> ALL =
      Stream.of(
              Stream.of(FolderKind.values()).flatMap(kind -> kind.markers.stream()).toList(),
              Part.folders(),
              SurveyFolder.PARTS,
              List.of(Job.WORK, Part.INDEXES))
          .flatMap(List::stream)
          .toList();

  private ReservedNames() {}

  /** Refuses a file or folder that is, or would be, a part of a table. */
  public static void requireOutside(Folder target) {
    for (Folder part = target.resolved(); part.parent().isPresent(); part = part.parent().get()) {
      Folder owner = part.parent().get();
      if (ALL.contains(part.name())
          && Stream.of(FolderKind.values()).anyMatch(kind -> kind.marks(owner))) {
        throw Failure.refused(
            "%s would spoil the table in %s; choose another name"
                .formatted(target.path(""), owner.path("")));
      }
    }
  }

  /** Whether writing a table or a series in a folder could replace this file or folder. */
  public static boolean isPartOf(Folder table, Folder other) {
    String root = table.resolved().path("").replaceFirst("/?$", "/");
    String path = other.resolved().path("");
    return path.startsWith(root)
        && ALL.contains(
            path.substring(root.length()).replaceFirst("^(\\w+=-?[0-9]+/)+", "").split("/", 2)[0]);
  }
}
