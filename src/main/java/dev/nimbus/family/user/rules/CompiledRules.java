package dev.nimbus.family.user.rules;

import dev.nimbus.game.Game;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a source file compiled to, and the name of the game among them.
 *
 * @param outside their {@link #outsideUse}
 */
record CompiledRules(
    String sha256, Map<String, byte[]> classes, String main, @Nullable String outside)
    implements RulesCode {
  /**
   * Classes with no static state are shared, so that what the JIT compiled serves the next task. A
   * constant that was read from outside is such state.
   */
  private static final Map<String, ClassLoader> SHARED = new ConcurrentHashMap<>();

  @Override
  public Class<?> load(boolean forKernel) throws ClassNotFoundException {
    ClassLoader loader = forKernel ? null : SHARED.get(sha256);
    if (loader == null) {
      loader =
          new RulesLoader(
              Game.class.getClassLoader(), name -> Optional.ofNullable(classes.get(name)));
      if (!forKernel
          && outside == null
          && changeable(loader).stream()
              .noneMatch(field -> Modifier.isStatic(field.getModifiers()))) {
        SHARED.put(sha256, loader);
      }
    }
    return loader.loadClass(main);
  }

  @Override
  public Optional<String> outsideUse() {
    return Optional.ofNullable(outside);
  }

  @Override
  public boolean isStateless() throws ClassNotFoundException {
    return changeable(load(false).getClassLoader()).isEmpty();
  }

  /** The fields that are not constants. */
  private List<Field> changeable(ClassLoader loader) throws ClassNotFoundException {
    List<Field> fields = new ArrayList<>();
    for (String name : classes.keySet()) {
      fields.addAll(List.of(loader.loadClass(name).getDeclaredFields()));
    }
    fields.removeIf(
        field ->
            Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class));
    return fields;
  }
}
