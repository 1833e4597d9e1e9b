package dev.nimbus.engine;

import dev.nimbus.core.Specs;
import dev.nimbus.game.Game;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One form of spec, such as {@code nim:K}. */
public record GameEntry(
    String syntax, String example, String rules, Function<Arguments, Game> parser) {
  /** A game that takes no arguments. */
  public static GameEntry named(String name, String rules, Game game) {
    return new GameEntry(
        name,
        name,
        rules,
        arguments -> {
          if (!arguments.isEmpty()) {
            throw arguments.malformed();
          }
          return game;
        });
  }

  public String name() {
    return syntax.split("[\\[:]", 2)[0];
  }

  /** Reads a spec, ignoring letter case and stray spaces. */
  public Game parse(String spec) {
    String arguments = Specs.tidy(spec).replaceFirst("^" + Pattern.quote(name()) + ":?", "");
    return parser.apply(new Arguments(arguments, spec, this));
  }
}
