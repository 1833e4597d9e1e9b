package dev.nimbus.core.storage;

import dev.nimbus.core.Failure;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/** A folder on HDFS, an object store or any other Hadoop file system. */
final class HadoopFolder implements Folder {
  private final String root;
  private final TreeMap<String, String> settings;
  private transient @Nullable FileSystem system;

  private HadoopFolder(String root, Map<String, String> settings) {
    this.root = root;
    this.settings = new TreeMap<>(settings);
  }

  static Folder of(String uri, Map<String, String> settings) {
    // With those of the site's files, which an executor may not have.
    HadoopFolder folder =
        new HadoopFolder(uri, HadoopSettings.of(HadoopSettings.configuration(settings)));
    try {
      folder.system();
    } catch (RuntimeException e) {
      throw Failure.refused("cannot open " + uri, e);
    }
    return folder;
  }

  /** Nothing, if the default file system is this machine's. */
  static Optional<Folder> onDefault(String path, Map<String, String> settings) {
    return Optional.of(FileSystem.getDefaultUri(HadoopSettings.configuration(settings)))
        .filter(uri -> !"file".equals(uri.getScheme()))
        .map(uri -> of(path, settings).resolved());
  }

  private FileSystem system() {
    if (system == null) {
      system = Uncheck.apply(file("")::getFileSystem, HadoopSettings.configuration(settings));
    }
    return system;
  }

  private Path file(String name) {
    return name.isEmpty() ? new Path(root) : new Path(root + "/" + Folder.inside(name));
  }

  @Override
  public String path(String name) {
    return file(name).toString();
  }

  @Override
  public Folder resolved() {
    return new HadoopFolder(system().makeQualified(file("")).toString(), settings);
  }

  @Override
  public Optional<Folder> parent() {
    return Optional.ofNullable(file("").getParent())
        .map(path -> new HadoopFolder(path.toString(), settings));
  }

  @Override
  public Folder below(String name) {
    return new HadoopFolder(path(name), settings);
  }

  @Override
  public FSDataOutputStream create(String name) {
    return Uncheck.get(() -> system().create(file(name), true));
  }

  @Override
  public PendingFile begin(String name, String temporary, Durability durability) {
    // On S3 a rename is a copy, while an upload shows only once it is closed.
    if (Uncheck.get(
        () -> system().hasPathCapability(file(name), CommonPathCapabilities.ABORTABLE_STREAM))) {
      FSDataOutputStream upload = create(name);
      return new PendingFile(upload, upload::close, upload::abort);
    }
    FSDataOutputStream out = create(temporary);
    return new PendingFile(
        out,
        () -> {
          if (durability != Durability.SCRATCH && out.hasCapability(StreamCapabilities.HSYNC)) {
            out.hsync();
          }
          out.close();
          move(temporary, name);
        },
        () -> {
          IOUtils.closeQuietly(out);
          delete(temporary);
        });
  }

  @Override
  public boolean createIfAbsent(String name, byte[] content) {
    try (OutputStream out = system().create(file(name), false)) {
      out.write(content);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public InputStream open(String name, long offset) {
    FSDataInputStream in = Uncheck.get(() -> system().open(file(name)));
    try {
      in.seek(offset);
      return in;
    } catch (IOException e) {
      IOUtils.closeQuietly(in);
      throw new UncheckedIOException(e);
    }
  }

  /** Nothing, if the file is not there. */
  private static <T> Optional<T> ifThere(IOSupplier<T> question) {
    try {
      return Optional.of(question.get());
    } catch (FileNotFoundException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long size(String name) {
    return ifThere(() -> sizeOf(system().getFileStatus(file(name)))).orElse(NO_FILE);
  }

  private static long sizeOf(FileStatus status) {
    return status.isFile() ? status.getLen() : NO_FILE;
  }

  @Override
  public Map<String, Long> list(String directory) {
    return ifThere(
            () -> {
              Map<String, Long> sizes = new TreeMap<>();
              for (RemoteIterator<FileStatus> entries =
                      system().listStatusIterator(file(directory));
                  entries.hasNext(); ) {
                FileStatus status = entries.next();
                sizes.put(status.getPath().getName(), sizeOf(status));
              }
              return sizes;
            })
        .orElseGet(TreeMap::new);
  }

  @Override
  public boolean isDirectory(String name) {
    return ifThere(() -> system().getFileStatus(file(name)).isDirectory()).orElse(false);
  }

  /**
   * Hadoop's rename neither replaces a file nor makes parents. Spark interrupts the slower of two
   * attempts at a task, which must not remove what the other wrote. So an equal file stays, and any
   * other is replaced in a thread that no interrupt reaches.
   */
  @Override
  public void move(String from, String to) {
    Uncheck.run(() -> system().mkdirs(file(to).getParent()));
    if (rename(from, to)) {
      return;
    }
    if (!exists(from)) {
      throw cannotRename(from, to);
    }
    if (size(from) == size(to) && Uncheck.get(() -> haveEqualContent(from, to))) {
      delete(from);
    } else {
      Requests.uninterrupted(() -> replace(from, to));
    }
  }

  private void replace(String from, String to) {
    Uncheck.run(() -> system().delete(file(to), false));
    if (!rename(from, to)) {
      throw cannotRename(from, to);
    }
  }

  /** Some file systems tell of a taken name by their result, and others by an exception. */
  private boolean rename(String from, String to) {
    try {
      return system().rename(file(from), file(to));
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean haveEqualContent(String one, String other) throws IOException {
    try (InputStream first = open(one, 0);
        InputStream second = open(other, 0)) {
      return IOUtils.contentEquals(first, second);
    }
  }

  private UncheckedIOException cannotRename(String from, String to) {
    return new UncheckedIOException(
        new IOException("cannot rename %s to %s".formatted(path(from), path(to))));
  }

  @Override
  public void delete(String name) {
    Uncheck.run(() -> system().delete(file(name), true));
  }

  @Override
  public void deleteIfEmpty(String directory) {
    if (list(directory).isEmpty()) {
      Uncheck.run(() -> system().delete(file(directory), false));
    }
  }

  @Override
  public long freeBytes() {
    try {
      return Uncheck.get(() -> system().getStatus(file(""))).getRemaining()
          / Math.max(1, system().getDefaultReplication(file("")));
    } catch (UnsupportedOperationException | IllegalArgumentException e) {
      // Mount tables answer with one or the other.
      return Long.MAX_VALUE;
    }
  }
}
