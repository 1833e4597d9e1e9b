package dev.nimbus.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A file or directory that is removed when it is closed, or when the process is interrupted. */
public final class Temporary implements Closeable {
  private final Folder folder;
  private final String name;
  private final Thread onInterrupt = new Thread(this::remove);

  public Temporary(Folder folder, String name) {
    this.folder = folder;
    this.name = name;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  public String name() {
    return name;
  }

  private void remove() {
    try {
      folder.delete(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    folder.delete(name);
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }
}
