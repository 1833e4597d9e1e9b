package dev.nimbus.storage;

import dev.nimbus.error.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;

/**
 * A folder, and the files below it by relative name. Nothing here renames a directory, which object
 * stores cannot do.
 */
public interface Folder extends Serializable {
  /** The size of a directory, or of something that is not there. */
  long NO_FILE = -1;

  static Folder at(Path path) {
    return new LocalFolder(withoutDots(path.toAbsolutePath()).toString());
  }

  /** Two dots stay, since after a link they do not undo it. */
  private static Path withoutDots(Path path) {
    return StreamSupport.stream(path.spliterator(), false)
            .anyMatch(name -> name.toString().equals(".."))
        ? path
        : path.normalize();
  }

  /** A path on this machine, relative to a directory, or the URI of a Hadoop file system. */
  static Folder at(String location, String directory, Map<String, String> hadoopSettings) {
    if (location.isBlank()) {
      throw Failure.refused("the name of the folder is empty");
    }
    if (location.startsWith("file:/")) {
      return LocalFolder.ofUri(location);
    }
    return location.matches("[a-zA-Z][a-zA-Z0-9+.-]+:/.*")
        ? HadoopFolder.of(location, hadoopSettings)
        : at(Path.of(directory).resolve(location));
  }

  /** Readers of a folder of data pass over such names. */
  static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /** The full name of a file, for messages. The empty name is the folder itself. */
  String path(String name);

  /** Where this one really is, whatever links and dots its name has. It need not exist. */
  Folder resolved() throws IOException;

  /** The folder that holds a resolved one, unless that is the root. */
  Optional<Folder> parent();

  /** The last part of its name. */
  default String name() {
    return path("").substring(path("").lastIndexOf('/') + 1);
  }

  /** Whether another is this one, or lies below it. */
  default boolean holds(Folder other) throws IOException {
    return (other.resolved().path("") + "/")
        .startsWith(resolved().path("").replaceFirst("/?$", "/"));
  }

  /** Creates or replaces a file, and its parents. */
  OutputStream create(String name) throws IOException;

  /** Returns false, and changes nothing, if the file is there already. */
  boolean createIfAbsent(String name, byte[] content) throws IOException;

  InputStream open(String name, long offset) throws IOException;

  long size(String name) throws IOException;

  /** The names and sizes of what a directory holds; nothing if it is not there. */
  Map<String, Long> list(String directory) throws IOException;

  boolean isDirectory(String name) throws IOException;

  /** Renames a file, replacing the target. */
  void move(String from, String to) throws IOException;

  /** Deletes a file or a whole directory, if it is there. */
  void delete(String name) throws IOException;

  void deleteIfEmpty(String directory) throws IOException;

  /** {@link Long#MAX_VALUE} if the file system does not say. */
  long freeBytes() throws IOException;

  default boolean exists(String name) throws IOException {
    return size(name) != NO_FILE;
  }

  default byte[] read(String name, long offset, int length) throws IOException {
    try (InputStream in = open(name, offset)) {
      byte[] bytes = new byte[length];
      int count = in.readNBytes(bytes, 0, length);
      return count == length ? bytes : Arrays.copyOf(bytes, count);
    }
  }

  default byte[] read(String name) throws IOException {
    return read(name, 0, Math.toIntExact(Math.max(size(name), 0)));
  }

  default void write(String name, byte[] content) throws IOException {
    try (OutputStream out = create(name)) {
      out.write(content);
    }
  }
}
