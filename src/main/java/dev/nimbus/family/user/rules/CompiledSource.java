package dev.nimbus.family.user.rules;

import dev.nimbus.game.Game;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The classes that a source file compiled to, and the name of the game among them. */
record CompiledSource(String sha256, Map<String, byte[]> classes, String main)
    implements RulesCode {
  /**
   * Classes with no static state are shared, so that what the JIT compiled serves the next task.
   */
  private static final Map<String, ClassLoader> STATELESS = new ConcurrentHashMap<>();

  @Override
  public Class<?> load() throws ClassNotFoundException {
    ClassLoader loader = STATELESS.get(sha256);
    if (loader == null) {
      loader =
          new RulesLoader(
              Game.class.getClassLoader(), name -> Optional.ofNullable(classes.get(name)));
      if (isStateless(loader)) {
        STATELESS.put(sha256, loader);
      }
    }
    return loader.loadClass(main);
  }

  private boolean isStateless(ClassLoader loader) throws ClassNotFoundException {
    for (String name : classes.keySet()) {
      for (Field field : loader.loadClass(name).getDeclaredFields()) {
        boolean constant = Modifier.isFinal(field.getModifiers()) && field.getType().isPrimitive();
        if (Modifier.isStatic(field.getModifiers()) && !constant) {
          return false;
        }
      }
    }
    return true;
  }
}
