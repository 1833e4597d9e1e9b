package dev.nimbus.table;

import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** The files of a finished table, by part and block. */
public final class TableFiles implements Serializable {
  private final Folder folder;
  private final TreeMap<String, TableFile> files = new TreeMap<>();

  /** The two texts of a duel's columns. */
  private final List<String> labels;

  TableFiles(Folder folder, List<TableFile> files, List<String> labels) {
    this.labels = labels;
    this.folder = folder;
    files.forEach(file -> this.files.put(file.path(), file));
  }

  Folder folder() {
    return folder;
  }

  Optional<TableFile> file(Part part, long block) {
    return Optional.ofNullable(files.get(part.path(block)));
  }

  Optional<RowFile> open(Part part, long block) throws IOException {
    Optional<TableFile> file = file(part, block);
    return file.isEmpty() ? Optional.empty() : Optional.of(open(file.get()));
  }

  RowFile open(TableFile file) throws IOException {
    return new RowFile(folder, file, labels);
  }

  List<TableFile> of(Part part) {
    return files.values().stream()
        .filter(file -> file.path().startsWith(part.folder() + "/"))
        .toList();
  }
}
