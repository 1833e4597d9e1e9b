package dev.nimbus.table.commit;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Says where the paths of one command lead, and keeps what it writes apart from what it reads,
 * whichever it names first.
 */
public final class Locations {
  private final Function<String, Folder> resolver;
  private final Map<String, Folder> inputs = new HashMap<>();
  private final List<Folder> files = new ArrayList<>();
  private final List<Folder> folders = new ArrayList<>();

  public Locations(Function<String, Folder> resolver) {
    this.resolver = resolver;
  }

  /** A place that needs no guard, such as a table, whose parts have {@link ReservedNames}. */
  public Folder at(String location) {
    return resolver.apply(location);
  }

  /** A file, or a folder of files, that is about to be read. */
  public Folder input(String location) {
    return input(at(location));
  }

  /** The same, for a place that is known already. */
  public synchronized Folder input(Folder input) {
    if (inputs.put(input.path(""), input) == null) {
      files.forEach(file -> requireApart(input, file));
      folders.forEach(folder -> requireOutside(input, folder));
    }
    return input;
  }

  /** A folder that a job is to write. */
  public synchronized Folder out(String location) {
    Folder folder = at(location);
    inputs.values().forEach(input -> requireOutside(input, folder));
    folders.add(folder);
    return folder;
  }

  /** Takes note of a file that is to be written. */
  synchronized void output(Folder file) {
    inputs.values().forEach(input -> requireApart(input, file));
    files.add(file);
  }

  synchronized boolean isRead(Folder file) {
    return inputs.values().stream().anyMatch(input -> input.holds(file));
  }

  private static void requireApart(Folder input, Folder file) {
    if (input.holds(file)) {
      throw Failure.refused(
          "%s is %s that this command reads; choose another file"
              .formatted(
                  file.path(""),
                  input.isDirectory("") ? "in the folder " + input.path("") : "a file"));
    }
  }

  private static void requireOutside(Folder input, Folder out) {
    if (ReservedNames.isPartOf(out, input)) {
      throw Failure.refused(
          "%s is a part of the table that would be replaced; choose another %s"
              .formatted(input.path(""), Setting.OUT));
    }
    if (input.isDirectory("") && input.holds(out)) {
      throw Failure.refused(
          "%s must lie outside %s, or the table would be read as edges"
              .formatted(Setting.OUT, input.path("")));
    }
  }
}
