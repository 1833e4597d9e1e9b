package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces {@code @FILE} by the arguments in the file. After {@code --}, arguments are literal. */
final class JobFiles {
  private static final int DEEPEST = 16;

  private final List<String> expanded = new ArrayList<>();
  private final List<String> read = new ArrayList<>();
  private boolean literal;

  List<String> expand(List<String> arguments) throws IOException {
    expanded.clear();
    literal = false;
    add(arguments, 0);
    return List.copyOf(expanded);
  }

  /** The files that were expanded. */
  List<String> read() {
    return read;
  }

  private void add(List<String> arguments, int depth) throws IOException {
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

  private static List<String> read(String name) throws IOException {
    Path file = Path.of(name);
    if (!Files.isReadable(file) || Files.isDirectory(file)) {
      throw Failure.refused("cannot read the job file '" + name + "'");
    }
    List<String> words = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file)) {
      TextLines lines = new TextLines(in, name);
      for (String line = lines.next(); line != null; line = lines.next()) {
        split(line, words, lines);
      }
    }
    return words;
  }

  /** Splits at spaces outside quotes, up to a word that starts with #. Nothing is an escape. */
  private static void split(String line, List<String> words, TextLines lines) {
    // People paste commands that a shell continued with a backslash.
    String text = line.replaceAll("(^|\\s)\\\\\\s*$", "");
    StringBuilder word = null;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
        word = endWord(word, words);
      } else if (next == '#' && word == null) {
        return;
      } else if (next == '"' || next == '\'') {
        int end = text.indexOf(next, at + 1);
        if (end < 0) {
          throw lines.refused("the quote at column " + (at + 1) + " is never closed");
        }
        word = (word == null ? new StringBuilder() : word).append(text, at + 1, end);
        at = end;
      } else {
        word = (word == null ? new StringBuilder() : word).append(next);
      }
    }
    endWord(word, words);
  }

  private static @Nullable StringBuilder endWord(@Nullable StringBuilder word, List<String> words) {
    if (word != null) {
      words.add(word.toString());
    }
    return null;
  }
}
