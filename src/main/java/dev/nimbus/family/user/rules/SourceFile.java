package dev.nimbus.family.user.rules;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Text;
import dev.nimbus.game.Game;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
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

  /** By the hash of the source, so that the members of a family compile once. */
  private static final Map<String, CompiledRules> COMPILED = new ConcurrentHashMap<>();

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

  /** {@code parameters} is the end of its spec, such as {@code ,s=3,t=1}. */
  public UserGame game(String parameters) {
    String sha256 = DigestUtils.sha256Hex(text);
    RecordArguments rules =
        RecordArguments.of(
            PREFIX + name, COMPILED.computeIfAbsent(sha256, this::compile), parameters);
    return UserGame.of(PREFIX + name + rules.text(), sha256, text, rules);
  }

  private CompiledRules compile(String sha256) {
    Map<String, byte[]> classes = Javac.compile(name, text);
    String outside =
        OutsideUses.first(classes.keySet(), type -> Optional.ofNullable(classes.get(type)))
            .orElse(null);
    List<CompiledRules> games =
        classes.keySet().stream()
            .map(main -> new CompiledRules(sha256, classes, main, outside))
            .filter(code -> isGame(Failable.apply(code::load, false)))
            .toList();
    if (games.size() != 1) {
      String names = games.stream().map(CompiledRules::main).collect(Collectors.joining(" and "));
      throw Failure.refused(
          "%s must have one class that implements HeapGame, BoardGame or BarGame, but has %s"
              .formatted(name, games.isEmpty() ? "none" : names));
    }
    return games.get(0);
  }

  private static boolean isGame(Class<?> type) {
    return Game.class.isAssignableFrom(type)
        && !Modifier.isAbstract(type.getModifiers())
        && !type.isAnonymousClass();
  }
}
