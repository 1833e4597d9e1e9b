package dev.nimbus.cli;

import dev.nimbus.api.command.Session;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code nimbus games}. */
@Command(name = "games", description = "List the games.", footer = "  nimbus games --json")
final class GamesCommand extends Subcommand {
  @Override
  public void run() {
    List<Session.Listing> games = Session.local().games();
    List<String> text = new ArrayList<>();
    for (Session.Listing game : games) {
      text.add("%-23s %s".formatted(game.syntax(), game.rules()));
      text.add("%-23s e.g. %s".formatted("", game.example()));
    }
    nimbus.print(new Report(text).data("games", games));
  }
}
