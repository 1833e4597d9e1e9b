package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.rules.Catalogue;
import dev.nimbus.storage.Folder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * A command as it was typed, which tells what its output files may replace.
 *
 * @param folders says where a path leads
 */
record Invocation(ParseResult command, List<String> jobFiles, Function<String, Folder> folders) {
  private static final List<String> KINDS_OF_PATH = List.of("graph", "rules", "table");

  /** A file to write. {@code isOwn} tells by its beginning whether this command wrote it before. */
  OutputFile output(String location, Predicate<String> isOwn) throws IOException {
    if (location.endsWith("/")) {
      throw Failure.refused(location + " names a folder, but a file is to be written");
    }
    boolean overwrite = command.matchedOptionValue("--overwrite", false);
    return new OutputFile(folders.apply(location), inputs(), head -> overwrite || isOwn.test(head));
  }

  /** The folder or file that an option names. */
  Optional<Folder> place(String option) {
    return Optional.of(command.matchedOptionValue(option, ""))
        .filter(path -> !path.isEmpty())
        .map(folders);
  }

  /** The command and its game or table, however they were spelled. */
  String subject() {
    return command.commandSpec().name() + " " + canonical(argument());
  }

  private String argument() {
    PositionalParamSpec first = command.matchedPositional(0);
    return (first.paramLabel().equals("DIR") ? "table:" : "") + first.getValue();
  }

  private String canonical(String spec) {
    for (String kind : KINDS_OF_PATH) {
      Optional<String> path = Catalogue.path(kind, spec);
      if (path.isPresent()) {
        return kind + ":" + folders.apply(path.get()).path("");
      }
    }
    try {
      return Catalogue.game(spec).spec();
    } catch (Failure notBuiltIn) {
      return Catalogue.tidy(spec);
    }
  }

  private List<Folder> inputs() throws IOException {
    List<Folder> inputs = new ArrayList<>();
    for (String kind : KINDS_OF_PATH) {
      Optional<Folder> input = Catalogue.path(kind, argument()).map(folders);
      // Beside its own files, a table's folder has room for others.
      if (input.isPresent() && (!kind.equals("table") || input.get().exists(""))) {
        inputs.add(input.get());
      }
    }
    Stream.concat(
            jobFiles.stream(),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)))
        .map(Path::of)
        .filter(Files::isRegularFile)
        .forEach(file -> inputs.add(Folder.at(file)));
    return inputs;
  }
}
