package dev.nimbus.family.user.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Failure;
import dev.nimbus.game.Game;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.function.Failable;

/**
 * A game that a jar on the class path lists as a service. {@link ServiceLoader} would refuse a
 * record that takes parameters, so the lists are read here.
 */
public record JarGame(String spec, String className) implements RulesCode {
  public static List<JarGame> all() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return Collections.list(
            Uncheck.apply(loader::getResources, "META-INF/services/" + Game.class.getName()))
        .stream()
        .flatMap(list -> Uncheck.get(() -> IOUtils.toString(list, UTF_8)).lines())
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(name -> !name.isEmpty())
        .distinct()
        .map(name -> named(name, loader))
        .toList();
  }

  /** A game that needs parameters cannot be asked for its spec, and goes by its class's name. */
  private static JarGame named(String className, ClassLoader loader) {
    try {
      Class<? extends Game> type = Class.forName(className, false, loader).asSubclass(Game.class);
      boolean needsParameters = type.isRecord() && !RecordArguments.takesNothing(type);
      return new JarGame(
          needsParameters ? type.getSimpleName() : type.getConstructor().newInstance().spec(),
          className);
    } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw Failure.refused("a game on the class path cannot be loaded: " + className, e);
    }
  }

  /** A copy of every class of its jar. */
  @Override
  public Class<?> load(boolean forKernel) throws ClassNotFoundException {
    Class<?> shared = shared();
    return new RulesLoader(shared.getClassLoader(), name -> bytesBeside(shared, name))
        .loadClass(className);
  }

  @Override
  public Optional<String> outsideUse() throws ClassNotFoundException {
    Class<?> shared = shared();
    return OutsideUses.first(List.of(className), name -> bytesBeside(shared, name));
  }

  /** Spark puts the jars of a job on this loader. */
  private Class<?> shared() throws ClassNotFoundException {
    return Class.forName(className, false, Thread.currentThread().getContextClassLoader());
  }

  /** Nimbus's own classes are never copied, even if a job's jar holds them too. */
  private static Optional<byte[]> bytesBeside(Class<?> game, String name) {
    try {
      Class<?> type = Class.forName(name, false, game.getClassLoader());
      if (!type.getProtectionDomain().equals(game.getProtectionDomain())
          || type == RulesLoader.class
          || type.getPackage() == Game.class.getPackage()) {
        return Optional.empty();
      }
      try (InputStream in = game.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
        return Optional.of(requireNonNull(in).readAllBytes());
      }
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code parameters} is the end of its spec, such as {@code ,s=3,t=1}. */
  public UserGame game(String parameters) {
    RecordArguments rules = RecordArguments.of(spec, this, parameters);
    return UserGame.of(spec + rules.text(), Failable.get(() -> hash(home(shared()))), null, rules);
  }

  /** The jar or folder that a class came from. */
  static Path home(Class<?> type) {
    return Path.of(Failable.get(type.getProtectionDomain().getCodeSource().getLocation()::toURI));
  }

  private static String hash(Path home) throws IOException {
    if (Files.isDirectory(home)) {
      return hashOfFiles(home);
    }
    try (FileSystem jar = FileSystems.newFileSystem(home)) {
      return hashOfFiles(jar.getPath("/"));
    }
  }

  /** Dates and META-INF are left out, so the same classes in a new jar are the same rules. */
  private static String hashOfFiles(Path root) throws IOException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).map(root::relativize).sorted().toList()) {
        if (!file.startsWith("META-INF")) {
          DigestUtils.updateDigest(digest, file + "\0");
          digest.update(DigestUtils.sha256(Files.readAllBytes(root.resolve(file))));
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
