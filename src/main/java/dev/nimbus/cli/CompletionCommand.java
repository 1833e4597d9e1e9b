package dev.nimbus.cli;

import dev.nimbus.plot.Kind;
import dev.nimbus.rules.Catalogue;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code nimbus completion}. */
@Command(
    name = "completion",
    description = "Print a script that makes bash or zsh complete commands, options and games.",
    footerHeading = "%nExample:%n",
    footer = "  nimbus completion > ~/.nimbus.bash && echo 'source ~/.nimbus.bash' >> ~/.bashrc")
final class CompletionCommand implements Runnable {
  @ParentCommand private Nimbus nimbus;
  @Spec private CommandSpec spec;

  /** Each up to where its parameters begin. */
  static final class GameNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Catalogue.entries().stream()
          .filter(entry -> entry.name().matches("[a-z-]+"))
          .map(entry -> entry.name() + (entry.syntax().startsWith(entry.name() + ":") ? ":" : ""))
          .iterator();
    }
  }

  static final class Kinds implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Kind.values()).map(Kind::label).iterator();
    }
  }

  static final class Formats implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("csv", "bfile").iterator();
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
