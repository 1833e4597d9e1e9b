package dev.nimbus.table;

import dev.nimbus.error.Failure;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that a table or a survey keeps for itself, and that nothing else may be written to. */
public final class ReservedNames {
  private static final List<String> MARKERS =
      List.of(Job.FILE, Manifest.FILE, SurveyFolder.STARTED, SurveyFolder.FINISHED);

  private static final Set<String> ALL =
      Stream.of(
              MARKERS.stream(),
              Stream.of(Draft.WORK, "periods", "regions"),
              Stream.of(Part.values()).map(Part::folder))
          .flatMap(names -> names)
          .collect(Collectors.toSet());

  private ReservedNames() {}

  /** Refuses a file or folder that is, or would be, a part of a table. */
  public static void requireOutside(Folder target) throws IOException {
    for (Folder part = target.resolved(); part.parent().isPresent(); part = part.parent().get()) {
      Folder owner = part.parent().get();
      if (ALL.contains(part.name()) && isTable(owner)) {
        throw Failure.refused(
            "%s would spoil the table in %s; choose another name"
                .formatted(target.path(""), owner.path("")));
      }
    }
  }

  /** Whether writing a table in a folder could replace this file or folder. */
  public static boolean isPartOf(Folder table, Folder other) throws IOException {
    String inside = other.resolved().path("") + "/";
    Folder resolved = table.resolved();
    return ALL.stream().anyMatch(name -> inside.startsWith(resolved.path(name) + "/"));
  }

  private static boolean isTable(Folder folder) throws IOException {
    for (String marker : MARKERS) {
      if (Json.isOurs(folder, marker)) {
        return true;
      }
    }
    return false;
  }
}
