package dev.nimbus.cli;

import dev.nimbus.api.command.Solve;
import dev.nimbus.core.Failure;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the options that a Java program gives as words. */
@Command
public final class SolveWords implements Solve.Parser {
  @Mixin private SolveOptions problem;

  @Option(names = "--overwrite")
  private boolean overwrite;

  @Override
  public Solve parse(String game, List<String> options) {
    try {
      new CommandLine(this)
          .setExpandAtFiles(false)
          .parseArgs(Stream.concat(options.stream(), Stream.of("--", game)).toArray(String[]::new));
      return problem.request(overwrite);
    } catch (CommandLine.ParameterException e) {
      throw Failure.refused(String.valueOf(e.getMessage())).because(e);
    }
  }
}
