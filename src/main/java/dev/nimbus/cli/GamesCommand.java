package dev.nimbus.cli;

import dev.nimbus.rules.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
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
    StringJoiner text = new StringJoiner(System.lineSeparator());
    List<Map<String, String>> games = new ArrayList<>();
    for (Catalogue.Entry entry : Catalogue.entries()) {
      text.add("%-20s %s".formatted(entry.syntax(), entry.rules()));
      text.add("%-20s e.g. %s".formatted("", entry.example()));
      games.add(
          new TreeMap<>(
              Map.of(
                  "name",
                  entry.name(),
                  "syntax",
                  entry.syntax(),
                  "example",
                  entry.example(),
                  "rules",
                  entry.rules())));
    }
    nimbus.print(new Report(text.toString()).data("games", games));
  }
}
