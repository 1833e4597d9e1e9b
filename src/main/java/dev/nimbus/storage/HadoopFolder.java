package dev.nimbus.storage;

import dev.nimbus.error.Failure;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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
    } catch (IOException | RuntimeException e) {
      throw Failure.refused("cannot open " + uri + ": " + Failure.from(e).getMessage()).because(e);
    }
    return folder;
  }

  private FileSystem system() throws IOException {
    if (system == null) {
      Configuration configuration = new Configuration();
      settings.forEach(configuration::set);
      system = file("").getFileSystem(configuration);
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
  public Folder resolved() throws IOException {
    return new HadoopFolder(system().makeQualified(file("")).toString(), settings);
  }

  @Override
  public Optional<Folder> parent() {
    return Optional.ofNullable(file("").getParent())
        .map(path -> new HadoopFolder(path.toString(), settings));
  }

  @Override
  public OutputStream create(String name) throws IOException {
    return system().create(file(name), true);
  }

  @Override
  public boolean createIfAbsent(String name, byte[] content) throws IOException {
    try (OutputStream out = system().create(file(name), false)) {
      out.write(content);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  @Override
  public InputStream open(String name, long offset) throws IOException {
    FSDataInputStream in = system().open(file(name));
    try {
      in.seek(offset);
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public long size(String name) throws IOException {
    try {
      return sizeOf(system().getFileStatus(file(name)));
    } catch (FileNotFoundException e) {
      return NO_FILE;
    }
  }

  private static long sizeOf(FileStatus status) {
    return status.isFile() ? status.getLen() : NO_FILE;
  }

  @Override
  public Map<String, Long> list(String directory) throws IOException {
    Map<String, Long> sizes = new TreeMap<>();
    try {
      for (FileStatus status : system().listStatus(file(directory))) {
        sizes.put(status.getPath().getName(), sizeOf(status));
      }
      return sizes;
    } catch (FileNotFoundException e) {
      return Map.of();
    }
  }

  @Override
  public boolean isDirectory(String name) throws IOException {
    try {
      return system().getFileStatus(file(name)).isDirectory();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    // Hadoop's rename neither replaces a file nor makes parents, and may only say so by its result.
    system().mkdirs(file(to).getParent());
    system().delete(file(to), false);
    if (!system().rename(file(from), file(to))) {
      throw new IOException("cannot rename " + path(from) + " to " + path(to));
    }
  }

  @Override
  public void delete(String name) throws IOException {
    system().delete(file(name), true);
  }

  @Override
  public void deleteIfEmpty(String directory) throws IOException {
    if (list(directory).isEmpty()) {
      system().delete(file(directory), false);
    }
  }

  @Override
  public long freeBytes() throws IOException {
    try {
      return system().getStatus(file("")).getRemaining()
          / Math.max(1, system().getDefaultReplication(file("")));
    } catch (UnsupportedOperationException | IllegalArgumentException e) {
      // Mount tables answer with one or the other.
      return Long.MAX_VALUE;
    }
  }
}
