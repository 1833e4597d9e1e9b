package dev.nimbus.cli;

import dev.nimbus.error.Failure;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Temporary;
import dev.nimbus.storage.Tokens;
import dev.nimbus.table.ReservedNames;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;

/**
 * The guard of every file that a command writes. The file appears whole or not at all. It never
 * replaces an input or a part of a table, and anything else only if that is its own earlier output.
 */
final class OutputFile {
  private static final int HEAD_BYTES = 1 << 16;

  private final Folder file;
  private final Predicate<String> isReplaceable;

  /** Writes the content. */
  interface Content {
    void write(OutputStream out) throws IOException;
  }

  /**
   * Refuses a bad place at once, before any work is done.
   *
   * @param inputs the files and folders that the command reads
   * @param isReplaceable tells by the beginning of a file that is there
   */
  OutputFile(Folder file, List<Folder> inputs, Predicate<String> isReplaceable) throws IOException {
    this.file = file;
    this.isReplaceable = isReplaceable;
    if (new File(path()).isDirectory() || (!file.exists("") && !file.list("").isEmpty())) {
      throw Failure.refused(path() + " is a folder, but a file is to be written");
    }
    for (Folder input : inputs) {
      if (!isStream() && input.holds(file)) {
        throw Failure.refused(
            "%s is %s that this command reads; choose another file"
                .formatted(
                    path(), input.exists("") ? "a file" : "in the folder " + input.path("")));
      }
    }
    requireRoom();
  }

  /** How a file begins, in UTF-8 or UTF-16; only its ASCII is kept. */
  static String head(Folder file) throws IOException {
    return new String(file.read("", 0, HEAD_BYTES), StandardCharsets.US_ASCII)
        .replaceAll("[\\x00\\ufffd]", "");
  }

  String path() {
    return file.path("");
  }

  Folder location() {
    return file;
  }

  /** A pipe or a device is written to, and not replaced. */
  boolean isStream() {
    File local = new File(path());
    return local.exists() && !local.isFile() && !local.isDirectory();
  }

  private void requireRoom() throws IOException {
    if (!isStream()) {
      ReservedNames.requireOutside(file);
    }
    if (file.size("") > 0 && !isReplaceable.test(head(file))) {
      throw Failure.refused(
          path()
              + " is there already, and is not from this command on this game; choose another file, or replace it with --overwrite");
    }
  }

  void write(Content content) throws IOException {
    if (isStream()) {
      write(content, file.create(""));
      return;
    }
    Folder target = file.resolved();
    Folder parent = target.parent().orElseThrow();
    try (Temporary temporary = new Temporary(parent, ".nimbus-" + Tokens.next())) {
      write(content, parent.create(temporary.name()));
      // Another program may have taken the name meanwhile.
      requireRoom();
      parent.move(temporary.name(), target.name());
    }
  }

  private static void write(Content content, OutputStream stream) throws IOException {
    try (OutputStream out = new BufferedOutputStream(stream)) {
      content.write(out);
    }
  }
}
