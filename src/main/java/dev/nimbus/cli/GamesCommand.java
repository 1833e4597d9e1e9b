package dev.nimbus.cli;

import dev.nimbus.plugin.Games;
import dev.nimbus.rules.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** {@code nimbus games}. */
@Command(
    name = "games",
    description = "List the games.",
    footerHeading = "%nExample:%n",
    footer = "  nimbus games --json")
final class GamesCommand implements Runnable {
  @ParentCommand private Nimbus nimbus;

  @Override
  public void run() {
    List<Map<String, String>> games = new ArrayList<>();
    Catalogue.entries()
        .forEach(
            entry ->
                games.add(describe(entry.name(), entry.syntax(), entry.example(), entry.rules())));
    Games.installed()
        .forEach(spec -> games.add(describe(spec, spec, spec, "from a jar on the class path")));
    List<String> text = new ArrayList<>();
    for (Map<String, String> game : games) {
      text.add("%-23s %s".formatted(game.get("syntax"), game.get("rules")));
      text.add("%-23s e.g. %s".formatted("", game.get("example")));
    }
    nimbus.print(new Report(text).data("games", games));
  }

  private static Map<String, String> describe(
      String name, String syntax, String example, String rules) {
    return new TreeMap<>(
        Map.of("name", name, "syntax", syntax, "example", example, "rules", rules));
  }
}
