package dev.nimbus.testing;

import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Tokens;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A folder as a process sees it that dies at one of its writes, leaving that write half done. */
public record DyingFolder(Folder folder, String life, long freeBytes) implements Folder {
  /** Static, since tasks get copies of the folder. */
  private static final Map<String, AtomicInteger> STEPS_LEFT = new ConcurrentHashMap<>();

  public static DyingFolder after(int steps, Folder folder) {
    String life = Tokens.next();
    STEPS_LEFT.put(life, new AtomicInteger(steps));
    return new DyingFolder(folder, life, folder.freeBytes());
  }

  /** One that lives, on a disk with so much room. */
  public static DyingFolder withRoom(long bytes, Folder folder) {
    return new DyingFolder(folder, after(Integer.MAX_VALUE, folder).life, bytes);
  }

  /** One step at a time, so that none is still under way once the process has died. */
  private <T> T step(Callable<T> action) {
    synchronized (STEPS_LEFT) {
      if (STEPS_LEFT.get(life).decrementAndGet() < 0) {
        throw new UncheckedIOException(new IOException("died"));
      }
      try {
        return action.call();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
  }

  @Override
  public OutputStream create(String name) {
    return new ByteArrayOutputStream() {
      private boolean closed;

      @Override
      public void close() {
        if (!closed) {
          closed = true;
          step(() -> put(name, Arrays.copyOf(buf, count / 2)));
          step(() -> put(name, toByteArray()));
        }
      }
    };
  }

  private boolean put(String name, byte[] content) {
    folder.write(name, content);
    return true;
  }

  @Override
  public boolean createIfAbsent(String name, byte[] content) {
    return step(() -> folder.createIfAbsent(name, new byte[0])) && step(() -> put(name, content));
  }

  @Override
  public boolean isDirectory(String name) {
    return folder.isDirectory(name);
  }

  /** As on Hadoop, where replacing a file takes two steps. */
  @Override
  public void move(String from, String to) {
    if (folder.exists(to)) {
      delete(to);
    }
    step(
        () -> {
          folder.move(from, to);
          return true;
        });
  }

  @Override
  public void delete(String name) {
    for (String entry : folder.list(name).keySet()) {
      delete(name + "/" + entry);
    }
    step(
        () -> {
          folder.delete(name);
          return true;
        });
  }

  @Override
  public void deleteIfEmpty(String directory) {
    if (folder.list(directory).isEmpty()) {
      delete(directory);
    }
  }

  @Override
  public String path(String name) {
    return folder.path(name);
  }

  @Override
  public InputStream open(String name, long offset) {
    return folder.open(name, offset);
  }

  @Override
  public long size(String name) {
    return folder.size(name);
  }

  @Override
  public Map<String, Long> list(String directory) {
    return folder.list(directory);
  }

  @Override
  public Folder resolved() {
    return folder.resolved();
  }

  @Override
  public Optional<Folder> parent() {
    return folder.parent();
  }

  @Override
  public Folder below(String name) {
    return new DyingFolder(folder.below(name), life, freeBytes);
  }
}
