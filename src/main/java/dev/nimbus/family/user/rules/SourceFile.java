package dev.nimbus.family.user.rules;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Text;
import dev.nimbus.family.user.UserGame;
import dev.nimbus.game.Game;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.function.Failable;

/** A game as one Java file. */
public record SourceFile(String name, String text) {
  public static final String PREFIX = "rules:";

  /** The whole source goes into the manifest. */
  private static final int MOST_BYTES = 1 << 20;

  public static SourceFile read(Folder file) {
    String path = file.path("");
    if (!file.exists("")) {
      throw Failure.refused("there is no file of rules at " + path);
    }
    if (!path.toLowerCase(Locale.ROOT).endsWith(".java") || file.size("") > MOST_BYTES) {
      throw Failure.refused(path + " is not a .java file of at most 1 MiB");
    }
    try (InputStream in = Text.narrow(file.open("", 0))) {
      String text = Text.decode(in.readAllBytes()).replaceAll("\r\n?", "\n");
      return new SourceFile(path.replaceFirst("(?s).*/", ""), text);
    } catch (CharacterCodingException e) {
      throw Failure.refused(path + " is not text").because(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public UserGame game() {
    String sha256 = DigestUtils.sha256Hex(text);
    Map<String, byte[]> classes = Javac.compile(name, text);
    List<Compiled> games =
        classes.keySet().stream()
            .map(main -> new Compiled(sha256, classes, main))
            .filter(code -> isGame(Failable.get(code::load)))
            .toList();
    if (games.size() != 1) {
      String names = games.stream().map(Compiled::main).collect(Collectors.joining(" and "));
      throw Failure.refused(
          "%s must have one class that implements HeapGame, BoardGame or BarGame, but has %s"
              .formatted(name, games.isEmpty() ? "none" : names));
    }
    return UserGame.of(PREFIX + name, sha256, text, games.get(0));
  }

  private static boolean isGame(Class<?> type) {
    return Game.class.isAssignableFrom(type)
        && !Modifier.isAbstract(type.getModifiers())
        && !type.isAnonymousClass();
  }

  /** The classes that a source file compiled to, and the name of the game among them. */
  private record Compiled(String sha256, Map<String, byte[]> classes, String main)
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
          boolean constant =
              Modifier.isFinal(field.getModifiers()) && field.getType().isPrimitive();
          if (Modifier.isStatic(field.getModifiers()) && !constant) {
            return false;
          }
        }
      }
      return true;
    }
  }
}
