package dev.nimbus.table.commit;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Progress;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Requests;
import dev.nimbus.table.format.FileList;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.read.FileIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * The last steps of a run. For a table that was written in place they copy nothing, and what they
 * ask about single files they ask side by side.
 */
record Publication(PendingTable pending, Contents contents, Progress progress) {
  Manifest run() {
    Folder folder = pending.folder();
    if (!pending.inPlace()) {
      replaceOldTable(folder);
    }
    contents
        .lists()
        .values()
        .forEach(list -> each("files, to disk", list.files(), file -> folder.force(file.path())));
    removeOtherFiles();
    contents.lists().keySet().forEach(part -> folder.force(part.folder()));
    Manifest manifest = manifest(folder);
    pending.write(Manifest.FILE, manifest.toJson());
    removeOtherIndexes(folder, manifest.files());
    pending.removeWork();
    return manifest;
  }

  private void replaceOldTable(Folder folder) {
    folder.delete(Manifest.FILE);
    folder.force("");
    pending.markUnfinished(contents.lists().keySet());
    List<String> staged = new ArrayList<>();
    for (long shard : Receipts.numbersIn(folder, pending.staged())) {
      String directory = pending.staged() + "/" + shard;
      folder.list(directory).keySet().forEach(name -> staged.add(directory + "/" + name));
    }
    each(
        "files, into place",
        staged,
        path -> folder.move(path, FilenameUtils.getName(path).replaceFirst("\\.", "/")));
  }

  /** It fails if one of the table's own is missing. The marks of an unfinished table go last. */
  void removeOtherFiles() {
    Folder folder = pending.folder();
    Map<Boolean, List<String>> others =
        Stream.of(Part.values())
            .flatMap(part -> FileIndex.strays(folder, part, contents.files(part), true).stream())
            .filter(path -> Part.isFileName(FilenameUtils.getName(path)))
            .collect(Collectors.partitioningBy(path -> path.endsWith(Part.UNFINISHED)));
    each("old files", requireNonNull(others.get(false)), folder::delete);
    requireNonNull(others.get(true)).forEach(folder::delete);
    Stream.of(Part.values())
        .filter(part -> !contents.lists().containsKey(part))
        .map(Part::folder)
        .filter(folder::isDirectory)
        .forEach(folder::deleteIfEmpty);
  }

  /**
   * Removes what Nimbus wrote of a table. Its job goes last, so that the rest is known to be
   * Nimbus's.
   */
  static void removeTable(Folder folder) {
    removeIfOurs(folder, Manifest.FILE);
    for (String part : Part.folders()) {
      Requests.forEach(
          folder.list(part).keySet().stream().filter(Part::isFileName).toList(),
          name -> folder.delete(part + "/" + name));
      folder.deleteIfEmpty(part);
    }
    removeOtherIndexes(folder, List.of());
    PendingTable.removeFromWork(folder, name -> true);
    removeIfOurs(folder, Job.FILE);
  }

  private static void removeIfOurs(Folder folder, String name) {
    if (Json.isOurs(folder, name) || Json.isLost(folder, name)) {
      folder.delete(name);
    }
  }

  private Manifest manifest(Folder folder) {
    List<List<TableFile>> parts = contents.lists().values().stream().map(FileList::files).toList();
    if (parts.stream().mapToInt(List::size).sum() <= FileIndex.MOST_LISTED) {
      return new Manifest(
          pending.job(),
          contents.totals(),
          parts.stream()
              .flatMap(List::stream)
              .sorted(Comparator.comparing(TableFile::path))
              .toList(),
          0);
    }
    return new Manifest(
        pending.job(),
        contents.totals(),
        contents.lists().entrySet().stream()
            .map(list -> FileIndex.write(folder, list.getKey(), list.getValue()))
            .toList(),
        parts.stream().flatMap(List::stream).mapToLong(TableFile::bytes).sum());
  }

  static void removeOtherIndexes(Folder folder, List<TableFile> kept) {
    Set<String> names = folder.list(Part.INDEXES).keySet();
    for (String name : names) {
      String path = Part.INDEXES + "/" + name;
      if (Part.isIndexName(name) && kept.stream().noneMatch(file -> file.path().equals(path))) {
        folder.delete(path);
      }
    }
    if (!names.isEmpty()) {
      folder.deleteIfEmpty(Part.INDEXES);
    }
  }

  private <T> void each(String unit, List<T> items, Consumer<T> request) {
    boolean shown = items.size() > FileIndex.MOST_LISTED;
    Progress steps = shown ? progress : Progress.SILENT;
    steps.start(unit, items.size(), 0, 0);
    Requests.forEach(
        items,
        item -> {
          request.accept(item);
          steps.advance(1);
        });
  }
}
