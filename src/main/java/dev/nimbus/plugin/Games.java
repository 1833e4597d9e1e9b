package dev.nimbus.plugin;

import dev.nimbus.error.Failure;
import dev.nimbus.game.Game;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a game: a built-in one, a source file, or one from a jar. */
public final class Games {
  private Games() {}

  /** {@code folders} says where a path leads. */
  public static Game named(String spec, Function<String, Folder> folders) throws IOException {
    Optional<String> path = Catalogue.path("rules", spec);
    if (path.isPresent()) {
      return SourceFile.read(folders.apply(path.get())).game();
    }
    Optional<Installed> installed = Catalogue.claims(spec) ? Optional.empty() : installed(spec);
    return installed.isPresent() ? installed.get().game() : Catalogue.game(spec);
  }

  /** The game of a table. Without {@code trust}, code that is stored in it never runs. */
  public static Game recorded(String spec, @Nullable Origin origin, boolean trust)
      throws IOException {
    if (origin == null) {
      return Catalogue.game(spec);
    }
    String source = origin.source();
    if (source != null && trust) {
      UserGame game = new SourceFile(spec.substring(SourceFile.PREFIX.length()), source).game();
      if (!game.origin().equals(origin)) {
        throw Failure.damaged("the source that the table stores is not that of its game " + spec);
      }
      return game;
    }
    Optional<Installed> installed = source == null ? installed(spec) : Optional.empty();
    UserGame game = installed.isPresent() ? installed.get().game() : null;
    return game != null && game.origin().equals(origin) ? game : UserGame.of(spec, origin, null);
  }

  /** The specs of the games that jars offer. */
  public static List<String> installed() {
    return Installed.all().stream().map(Installed::spec).toList();
  }

  private static Optional<Installed> installed(String spec) {
    List<Installed> named =
        Installed.all().stream()
            .filter(game -> Catalogue.tidy(game.spec()).equals(Catalogue.tidy(spec)))
            .toList();
    if (named.size() > 1) {
      throw Failure.refused(
          "both %s and %s are called %s"
              .formatted(named.get(0).className(), named.get(1).className(), spec));
    }
    return named.stream().findFirst();
  }
}
