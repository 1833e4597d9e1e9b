package dev.nimbus.table.read;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Page;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.Schema;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.format.TableSpec;
import dev.nimbus.table.parquet.RowFile;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of a finished table, open for reading. */
public record Table(Folder folder, TableSpec spec, Schema schema, FileIndex index)
    implements Serializable {
  public Table(Folder folder, Manifest manifest, Schema schema) {
    this(folder, manifest.spec(), schema, new FileIndex(folder, manifest));
  }

  public List<TableFile> files(Part part) {
    return index.files(part);
  }

  /** A block's file; a block with no rows has none. */
  public Optional<TableFile> file(Part part, long block) {
    return index.file(part, block);
  }

  public RowFile open(Part part, TableFile file) {
    return new RowFile(folder, file, schema.columns(part));
  }

  public Optional<RowFile> open(Part part, long block) {
    return file(part, block).map(file -> open(part, file));
  }

  /** A block's pages, each of which is read when it is reached. */
  public Stream<Page> pages(Part part, long block) {
    return open(part, block).map(file -> file.pages(0, file.pages())).orElseGet(Stream::empty);
  }

  /** The same, each held to the statistics that its file gives for it. */
  public Stream<Page> checkedPages(Part part, long block) {
    return open(part, block)
        .map(file -> file.pages(0, file.pages()).peek(file::checkBounds))
        .orElseGet(Stream::empty);
  }

  /** Refuses a table that lists no P-positions. */
  public void requireLosses() {
    if (!schema.has(Part.P_POSITIONS)) {
      throw Failure.refused("the table of " + spec.describe() + " does not list its P-positions");
    }
  }

  /** The failure of a table whose rows cannot be right. */
  public Failure wrong(String position, String cause) {
    return Failure.damaged(
        "the table in %s is wrong: position %s %s".formatted(folder.path(""), position, cause));
  }
}
