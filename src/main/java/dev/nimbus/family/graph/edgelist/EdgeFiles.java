package dev.nimbus.family.graph.edgelist;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Checksums;
import dev.nimbus.core.storage.Folder;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;

/** The file of a graph, or the files of its folder. */
public final class EdgeFiles implements Serializable {
  private static final long CHECKSUM_BYTES = 1 << 26;

  private final Folder folder;
  private final ReadOptions reading;
  private final List<EdgeFile> files;

  private EdgeFiles(Folder folder, ReadOptions reading, List<EdgeFile> files) {
    this.folder = folder;
    this.reading = reading;
    this.files = files;
  }

  public static EdgeFiles open(Folder folder, ReadOptions reading) {
    List<EdgeFile> files = new ArrayList<>();
    try {
      for (Map.Entry<String, Long> file : FolderListing.of(folder).entrySet()) {
        files.add(EdgeFile.of(folder, file.getKey(), file.getValue(), reading));
      }
    } catch (IOException | UncheckedIOException e) {
      throw Failure.refused("cannot read " + folder.path(""), e);
    }
    if (files.isEmpty()) {
      throw Failure.refused("there is no file, and no folder with files, at " + folder.path(""));
    }
    requireAlike(files, reading);
    return new EdgeFiles(folder, reading, files);
  }

  private static void requireAlike(List<EdgeFile> files, ReadOptions reading) {
    Map<Boolean, List<EdgeFile>> parquet =
        files.stream()
            .collect(Collectors.partitioningBy(file -> file.kind() == EdgeFile.Kind.PARQUET));
    List<EdgeFile> tables = parquet.getOrDefault(true, List.of());
    List<EdgeFile> texts = parquet.getOrDefault(false, List.of());
    if (!tables.isEmpty() && !texts.isEmpty()) {
      throw Failure.refused(
          "%s is Parquet, but %s is not; a graph's folder holds one kind"
              .formatted(tables.get(0).path(), texts.get(0).path()));
    }
    boolean contest = reading.format() == ReadOptions.Format.CONTEST;
    if (!tables.isEmpty() && (contest || reading.format() == ReadOptions.Format.ADJACENCY)) {
      throw Failure.refused(
          "that %s is for text, but ".formatted(Setting.FORMAT)
              + tables.get(0).path()
              + " is Parquet");
    }
    if (contest && files.size() > 1) {
      throw Failure.refused(
          Setting.FORMAT + " contest reads one file, not a folder of " + files.size());
    }
  }

  public Folder folder() {
    return folder;
  }

  public ReadOptions reading() {
    return reading;
  }

  List<EdgeFile> files() {
    return files;
  }

  public int count() {
    return files.size();
  }

  /** A name in the folder, by which a task can tell whether it sees it. */
  public String firstName() {
    return files.get(0).name();
  }

  public long bytes() {
    return files.stream().mapToLong(EdgeFile::size).sum();
  }

  /** Fails if a file has come, gone or changed its size since they were opened. */
  void requireUnchanged() {
    if (!Uncheck.apply(FolderListing::of, folder)
        .equals(files.stream().collect(Collectors.toMap(EdgeFile::name, EdgeFile::size)))) {
      throw Failure.refused(folder.path("") + " changed while it was being read");
    }
  }

  /** A stretch of a file, whose checksum is a task. */
  public static final class Stretch implements Serializable {
    private final EdgeFile file;
    private final long offset;

    private Stretch(EdgeFile file, long offset) {
      this.file = file;
      this.offset = offset;
    }

    public String checksum() {
      return Checksums.of(file.folder(), file.name(), offset, CHECKSUM_BYTES);
    }
  }

  /** Their checksums together tell whether the input has changed. */
  public List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    for (EdgeFile file : files) {
      for (long offset = 0; offset < file.size(); offset += CHECKSUM_BYTES) {
        stretches.add(new Stretch(file, offset));
      }
    }
    return stretches;
  }
}
