package dev.nimbus.cli;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.TextLines;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces {@code @FILE} by the arguments in the file. After {@code --}, arguments are literal. */
final class JobFiles {
  private static final int DEEPEST = 16;

  /** Nothing is an escape, so that a Windows path stands as it is. Group 1 is an unclosed quote. */
  private static final Pattern WORD =
      Pattern.compile("(?U)(?=\\S)(?:[^\\s'\"]++|'[^']*+'|\"[^\"]*+\")*+(['\"])?");

  private static final Pattern QUOTED = Pattern.compile("(['\"])(.*?)\\1");

  private final List<String> expanded = new ArrayList<>();
  private final List<String> read = new ArrayList<>();
  private boolean literal;

  List<String> expand(List<String> arguments) {
    expanded.clear();
    literal = false;
    add(arguments, 0);
    return List.copyOf(expanded);
  }

  /** The files that were expanded. */
  List<String> read() {
    return read;
  }

  private void add(List<String> arguments, int depth) {
    for (String argument : arguments) {
      literal |= argument.equals("--");
      if (literal || !argument.startsWith("@")) {
        expanded.add(argument);
      } else if (depth == DEEPEST) {
        throw Failure.refused("the job file " + argument.substring(1) + " includes itself");
      } else {
        read.add(argument.substring(1));
        add(read(argument.substring(1)), depth + 1);
      }
    }
  }

  private static List<String> read(String name) {
    Path file = Path.of(name);
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw Failure.refused("cannot read the job file '" + name + "'");
    }
    List<String> words = new ArrayList<>();
    TextLines lines = new TextLines(new ByteArrayInputStream(Folder.at(file).read("")), name);
    for (String line = lines.next(); line != null; line = lines.next()) {
      // People paste commands that a shell continued with a backslash.
      Matcher word = WORD.matcher(line.replaceAll("(^|\\s)\\\\\\s*$", ""));
      while (word.find() && !word.group().startsWith("#")) {
        if (word.group(1) != null) {
          throw lines.refused("the quote at column " + word.end() + " is never closed");
        }
        words.add(QUOTED.matcher(word.group()).replaceAll("$2"));
      }
    }
    return words;
  }
}
