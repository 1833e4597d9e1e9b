package dev.nimbus.cli;

import dev.nimbus.analysis.plot.PlotKind;
import dev.nimbus.api.command.Export;
import dev.nimbus.api.command.Session;
import dev.nimbus.core.Words;
import java.util.Iterator;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code nimbus completion}. */
@Command(
    name = "completion",
    description = "Print a script that makes bash or zsh complete commands, options and games.",
    footer = "  nimbus completion > ~/.nimbus.bash && echo 'source ~/.nimbus.bash' >> ~/.bashrc")
final class CompletionCommand extends Subcommand {
  /** Each up to where its parameters begin. */
  static final class GameNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Session.local().catalogue().entries().stream()
          .filter(entry -> entry.name().matches("[a-z-]+"))
          .map(entry -> entry.name() + (entry.syntax().startsWith(entry.name() + ":") ? ":" : ""))
          .iterator();
    }
  }

  static final class Kinds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(PlotKind.values()).map(Words::label).iterator();
    }
  }

  static final class Formats implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Export.Format.values()).map(Words::label).iterator();
    }
  }

  @Override
  public void run() {
    // Paths are text here, as they may be URIs, so where nothing else fits the shell must offer
    // files.
    String script =
        AutoComplete.bash("nimbus", spec.root().commandLine())
            .replace("compopt +o default", "compopt -o default");
    nimbus.out.println(nimbus.json ? new Report("").data("script", script).json() : script);
  }
}
