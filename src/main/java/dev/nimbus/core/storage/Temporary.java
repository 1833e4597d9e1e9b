package dev.nimbus.core.storage;

/** A file or directory that is removed when it is closed, or when the process is interrupted. */
public final class Temporary implements AutoCloseable {
  private final Folder folder;
  private final String name;
  private final Thread onInterrupt;

  public Temporary(Folder folder, String prefix) {
    this.folder = folder;
    name = prefix + Tokens.next();
    onInterrupt = new Thread(() -> folder.delete(name));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  public String name() {
    return name;
  }

  @Override
  public void close() {
    folder.delete(name);
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }
}
