package dev.nimbus.table.commit;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.Words;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a folder of Nimbus's is for. It is for one thing only. */
public enum FolderKind {
  TABLE(Job.FILE, Manifest.FILE),
  SERIES(SeriesFolder.FILE),
  SURVEY(SurveyFolder.STARTED, SurveyFolder.FINISHED),
  /** It keeps what searches have found, and writes no table. So does the next. */
  SEARCH("_search.json"),
  QUOTIENT("_quotient.json");

  /** The files by which Nimbus knows such a folder for its own. */
  @SuppressWarnings("ImmutableEnumChecker")
  final List<String> markers;

  FolderKind(String... markers) {
    this.markers = List.of(markers);
  }

  /** Nothing, for a folder that is not Nimbus's. It refuses one that is of two kinds. */
  public static Optional<FolderKind> of(Folder folder) {
    List<FolderKind> kinds = Stream.of(values()).filter(kind -> kind.marks(folder)).toList();
    if (kinds.size() > 1) {
      throw Failure.refused(
          "%s holds both a %s and a %s; move the %s of the one, or the %s of the other, out of it"
              .formatted(
                  folder.path(""),
                  kinds.get(0),
                  kinds.get(1),
                  String.join(" and ", kinds.get(0).markers),
                  String.join(" and ", kinds.get(1).markers)));
    }
    return kinds.stream().findFirst();
  }

  /** The file that such a folder gets first. */
  public String marker() {
    return markers.get(0);
  }

  boolean marks(Folder folder) {
    return markers.stream().anyMatch(marker -> Json.isOurs(folder, marker));
  }

  /**
   * Refuses a folder of another kind, and one in which a job would replace what Nimbus did not
   * write or, without {@code overwrite}, would lie beside it.
   *
   * @param parts the folders of rows that the job writes
   */
  void require(Folder folder, List<String> parts, boolean overwrite) {
    requireKind(folder);
    // What a power cut emptied holds nothing that could be lost.
    boolean ours = marks(folder) || isOnlyLost(folder);
    for (String name : folder.list("").keySet()) {
      if (markers.contains(name)) {
        refuseIf(!ours || !folder.exists(name), folder.path(name));
      } else if (parts.contains(name) || name.equals(Job.WORK)) {
        folder.requireNoLink(name + "/" + Part.UNFINISHED);
        refuseIf(folder.exists(name), folder.path(name));
        for (String file : parts.contains(name) ? folder.list(name).keySet() : Set.<String>of()) {
          refuseIf(
              !Part.isFileName(file) && !Folder.isHidden(file), folder.path(name + "/" + file));
        }
      } else if (!ours && !overwrite && !name.startsWith(".")) {
        throw Failure.refused(
            "%s is not empty (it has %s); choose another folder, or add %s to put the %s beside what is there"
                .formatted(folder.path(""), name, Setting.OVERWRITE, this));
      } else if (name.equals(Part.INDEXES)) {
        folder.requireNoLink(name);
      }
    }
  }

  /**
   * Marks an empty folder as one that keeps what is found, and refuses one that has anything else.
   */
  public void claim(Folder folder) {
    requireKind(folder);
    if (!marks(folder) && !isOnlyLost(folder)) {
      for (String name : folder.list("").keySet()) {
        if (!name.startsWith(".") && !name.equals(Job.WORK)) {
          throw Failure.refused(
              "%s is not empty (it has %s); choose another folder"
                  .formatted(folder.path(""), name));
        }
      }
      Json.write(folder, marker(), Job.WORK, Durability.NOW, JsonNodeFactory.instance.objectNode());
      folder.deleteIfEmpty(Job.WORK);
    }
  }

  private void requireKind(Folder folder) {
    ReservedNames.requireOutside(folder);
    if (folder.exists("")) {
      throw Failure.refused("%s is a file, but a %s is a folder".formatted(folder.path(""), this));
    }
    FolderKind held = of(folder).orElse(this);
    if (held != this) {
      throw Failure.refused(
          "%s is not empty: it holds a %s, so it cannot take a %s; choose another folder, or remove that one"
              .formatted(folder.path(""), held, this));
    }
  }

  private boolean isOnlyLost(Folder folder) {
    List<String> present = markers.stream().filter(folder::exists).toList();
    return !present.isEmpty() && present.stream().allMatch(marker -> Json.isLost(folder, marker));
  }

  private void refuseIf(boolean stranger, String path) {
    if (stranger) {
      throw Failure.refused(
          "%s is in the %s's way and is not Nimbus's; move it, or choose another folder"
              .formatted(path, this));
    }
  }

  @Override
  public String toString() {
    // Users know a series as a family.
    return this == SERIES ? "family" : Words.label(this);
  }
}
