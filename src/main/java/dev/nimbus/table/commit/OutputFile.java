package dev.nimbus.table.commit;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.core.storage.Temporary;
import java.io.BufferedWriter;
import java.io.File;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOStream;

/**
 * The guard of every file that a command writes. The file appears whole or not at all. It never
 * replaces an input or a part of a table, and anything else only if that is its own earlier output.
 */
public final class OutputFile {
  private static final int HEAD_BYTES = 1 << 16;

  private final Folder file;
  private final Locations locations;
  private final Predicate<String> isReplaceable;

  /**
   * Refuses a bad place at once, before any work is done.
   *
   * @param locations knows what the command reads, now and later
   * @param isReplaceable tells by the beginning of a file that is there
   */
  public OutputFile(Folder file, Locations locations, Predicate<String> isReplaceable) {
    this.file = file;
    this.locations = locations;
    this.isReplaceable = isReplaceable;
    if (file.isDirectory("")) {
      throw Failure.refused(path() + " is a folder, but a file is to be written");
    }
    if (!isStream()) {
      locations.output(file);
    }
    requireRoom();
  }

  /** How a file begins, in UTF-8 or UTF-16; only its ASCII is kept. */
  public static String head(Folder file) {
    return new String(file.read("", 0, HEAD_BYTES), StandardCharsets.US_ASCII)
        .replaceAll("[\\x00\\ufffd]", "");
  }

  public String path() {
    return file.path("");
  }

  public Folder location() {
    return file;
  }

  /** A pipe or a device is written to, and not replaced. */
  public boolean isStream() {
    File local = new File(path());
    return local.exists() && !local.isFile() && !local.isDirectory();
  }

  /** Whether the command has turned out to read it, and so was refused. */
  public boolean isInput() {
    return !isStream() && locations.isRead(file);
  }

  /** Fails now if its folder cannot be written. */
  public void tryFolder() {
    Folder parent = file.resolved().parent().orElseThrow();
    try (Temporary temporary = new Temporary(parent, ".nimbus-")) {
      parent.write(temporary.name(), new byte[0]);
    }
  }

  private boolean requireRoom() {
    if (!isStream()) {
      ReservedNames.requireOutside(file);
    }
    if (file.size("") > 0 && !isReplaceable.test(head(file))) {
      throw Failure.refused(
          path()
              + " is there already, and is not from this command on this game; choose another file, or replace it with "
              + Setting.OVERWRITE);
    }
    return true;
  }

  /** Writes lines of UTF-8. */
  public void write(Stream<String> lines) {
    write(
        out -> {
          Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
          IOStream.adapt(lines).forEachOrdered(line -> text.append(line).append('\n'));
          text.flush();
        });
  }

  public void write(IOConsumer<OutputStream> content) {
    if (isStream()) {
      file.write("", content);
      return;
    }
    Folder target = file.resolved();
    Folder parent = target.parent().orElseThrow();
    try (Temporary temporary = new Temporary(parent, ".nimbus-")) {
      // Another program may have taken the name meanwhile.
      parent.writeWhole(
          target.name(), temporary.name(), Durability.NOW, content, this::requireRoom);
    }
  }
}
