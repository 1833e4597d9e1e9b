package dev.nimbus.core.storage;

import dev.nimbus.core.Failure;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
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
    HadoopFolder folder = new HadoopFolder(uri, settings);
    try {
      folder.system();
    } catch (RuntimeException e) {
      throw Failure.refused("cannot open " + uri, e);
    }
    return folder;
  }

  private FileSystem system() {
    if (system == null) {
      Configuration configuration = new Configuration();
      settings.forEach(configuration::set);
      system = Uncheck.apply(file("")::getFileSystem, configuration);
    }
    return system;
  }

  private Path file(String name) {
    return name.isEmpty() ? new Path(root) : new Path(root + "/" + name);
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
  public OutputStream create(String name) {
    return Uncheck.get(() -> system().create(file(name), true));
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
    Map<String, Long> sizes = new TreeMap<>();
    ifThere(() -> List.of(system().listStatus(file(directory))))
        .orElse(List.of())
        .forEach(status -> sizes.put(status.getPath().getName(), sizeOf(status)));
    return sizes;
  }

  @Override
  public boolean isDirectory(String name) {
    return ifThere(() -> system().getFileStatus(file(name)).isDirectory()).orElse(false);
  }

  @Override
  public void move(String from, String to) {
    // Hadoop's rename neither replaces a file nor makes parents, and may only say so by its result.
    Uncheck.run(() -> system().mkdirs(file(to).getParent()));
    Uncheck.run(() -> system().delete(file(to), false));
    if (!Uncheck.get(() -> system().rename(file(from), file(to)))) {
      throw new UncheckedIOException(
          new IOException("cannot rename %s to %s".formatted(path(from), path(to))));
    }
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
