package dev.nimbus.engine.verify;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.read.TableReader;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.read.Table;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.LongStream;

/** Holds a manifest's layout and its list of files to the table, before any row is read. */
final class ManifestCheck {
  private ManifestCheck() {}

  static void run(TableReader reader, Manifest manifest) {
    Table table = reader.table();
    Folder folder = table.folder();
    if (!reader.mayHave(manifest.job().layout())) {
      throw Manifest.wrong(folder, "has a layout that no such table has");
    }
    long bytes = 0;
    for (TableFile file : manifest.files()) {
      if (file.path().startsWith(Part.INDEXES + "/")) {
        file.check(folder);
        bytes += file.bytes();
      }
    }
    for (Part part : Part.values()) {
      bytes += bytesOf(reader, part);
    }
    if (bytes != manifest.bytes()) {
      throw Manifest.wrong(folder, "states a size that the table's files do not have");
    }
  }

  /** Rows are checked block by block, so those of any other file would pass unseen. */
  private static long bytesOf(TableReader reader, Part part) {
    Table table = reader.table();
    List<TableFile> files = table.files(part);
    long[] blocks =
        !table.schema().has(part) || files.isEmpty()
            ? new long[0]
            : part == Part.SEQUENCE ? new long[] {0} : reader.blocks();
    LongSummaryStatistics sizes =
        LongStream.of(blocks)
            .mapToObj(block -> table.file(part, block))
            .flatMap(Optional::stream)
            .mapToLong(TableFile::bytes)
            .summaryStatistics();
    if (sizes.getCount() != files.size()) {
      throw Manifest.wrong(
          table.folder(), "lists a file of %s/ that is of no block".formatted(part.folder()));
    }
    return sizes.getSum();
  }
}
