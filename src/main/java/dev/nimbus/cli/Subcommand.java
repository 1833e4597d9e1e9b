package dev.nimbus.cli;

import dev.nimbus.api.command.Outputs;
import dev.nimbus.api.command.Session;
import dev.nimbus.core.Failure;
import dev.nimbus.core.WholeNumbers;
import dev.nimbus.core.storage.Folder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command below {@code nimbus}. It parses its words, calls the API, and prints the result. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
abstract class Subcommand implements Runnable {
  @ParentCommand NimbusCommand nimbus;
  @Spec CommandSpec spec;

  /** The guard of the files that this command writes. */
  Outputs outputs(Session session, boolean overwrite) {
    PositionalParamSpec first = spec.positionalParameters().get(0);
    String subject = (first.paramLabel().equals("DIR") ? "table:" : "") + first.getValue();
    return outputs(session, subject, overwrite);
  }

  Outputs outputs(Session session, String subject, boolean overwrite) {
    nimbus.jobFiles.read().forEach(file -> session.locations().input(Folder.at(Path.of(file))));
    return new Outputs(session, subject, overwrite);
  }

  /** Reads {@code --max}. */
  static List<Long> bounds(@Nullable String text) {
    try {
      return Stream.ofNullable(text)
          .flatMap(list -> Stream.of(list.split(",", -1)))
          .map(String::strip)
          .map(WholeNumbers::unpadded)
          .map(Long::valueOf)
          .toList();
    } catch (NumberFormatException e) {
      throw Failure.refused(
              "--max takes whole numbers of up to 18 digits, as in 100 or, for two heaps, 10,200, not '%s'"
                  .formatted(text))
          .because(e);
    }
  }

  /** Reads {@code --max} for a single heap. */
  static long bound(String text) {
    List<Long> bounds = bounds(text);
    if (bounds.size() > 1) {
      throw Failure.refused(
          "--max has %d bounds, but a sequence is of 1 heap: give one bound"
              .formatted(bounds.size()));
    }
    return bounds.get(0);
  }

  /** The name of a side, in any letter case. */
  static @Nullable String side(@Nullable String typed) {
    return typed == null ? null : typed.strip().toLowerCase(Locale.ROOT);
  }
}
