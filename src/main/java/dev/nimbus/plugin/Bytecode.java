package dev.nimbus.plugin;

import dev.nimbus.game.Game;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The classes that a source file compiled to, and the name of the game among them. */
record Bytecode(String sha256, Map<String, byte[]> classes, String main) implements Code {
  /** One a source, so that what the JIT has compiled serves the next task too. */
  private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  @Override
  public Class<?> load() throws ClassNotFoundException {
    return LOADERS.computeIfAbsent(sha256, unused -> new Loader(classes)).loadClass(main);
  }

  private static final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;

    Loader(Map<String, byte[]> classes) {
      super(Game.class.getClassLoader());
      this.classes = classes;
    }

    /**
     * Its own classes come first, or a namesake on the class path would stand in for the source.
     */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
    }
  }
}
