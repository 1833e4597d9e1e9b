package dev.nimbus.table;

import dev.nimbus.error.Failure;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides what {@code solve} may do in a folder, so that it never destroys anything unasked. */
public record Destination(Folder folder, Recipe recipe, boolean overwrite) {
  /** The table, if it is finished already and is to be left alone. Refuses any conflict. */
  public Optional<Manifest> finished() throws IOException {
    refuseStrangers();
    if (overwrite) {
      return Optional.empty();
    }
    if (folder.exists(Manifest.FILE)) {
      Manifest manifest = Manifest.read(folder);
      requireSame(manifest.job(), "a table");
      Table.checkListing(folder, manifest);
      return Optional.of(manifest);
    }
    Job.read(folder).ifPresent(job -> requireSame(job, "an unfinished table"));
    return Optional.empty();
  }

  private void requireSame(Job job, String what) {
    if (!job.recipe().equals(recipe)) {
      throw Failure.refused(
          "%s holds %s of %s, not of %s; choose another folder, or replace it with --overwrite"
              .formatted(folder.path(""), what, job.recipe().describe(), recipe.describe()));
    }
  }

  /** An interrupted run of the same recipe, whose blocks can be reused. */
  public Optional<Draft> interrupted() throws IOException {
    Optional<Job> job = Json.readIfIntact(folder, Job.FILE).map(Job::fromJson);
    Optional<Job> published = Json.readIfIntact(folder, Manifest.FILE).map(Job::fromJson);
    if (job.isEmpty() || !job.get().recipe().equals(recipe) || job.equals(published)) {
      return Optional.empty();
    }
    Draft draft = new Draft(folder, job.get());
    return draft.isStarted() ? Optional.of(draft) : Optional.empty();
  }

  /** Whether the run that wrote this manifest was cut short while it tidied up. */
  public boolean hasLeftovers(Manifest manifest) throws IOException {
    return folder.list("").containsKey(Draft.WORK)
        && Json.readIfIntact(folder, Job.FILE)
            .map(Job::fromJson)
            .equals(Optional.of(manifest.job()));
  }

  private void refuseStrangers() throws IOException {
    if (folder.exists("")) {
      throw Failure.refused(folder.path("") + " is a file, but a table is a folder");
    }
    boolean ours = Json.isOurs(folder, Job.FILE) || Json.isOurs(folder, Manifest.FILE);
    for (Map.Entry<String, Long> entry : folder.list("").entrySet()) {
      String name = entry.getKey();
      boolean isFile = entry.getValue() != Folder.NO_FILE;
      if (name.equals(Job.FILE) || name.equals(Manifest.FILE)) {
        refuseIf(!ours || !isFile, name);
      } else if (name.equals(Draft.WORK)) {
        refuseIf(isFile, name);
      } else if (Stream.of(Part.values()).anyMatch(part -> part.folder().equals(name))) {
        refuseIf(isFile, name);
        for (String inside : folder.list(name).keySet()) {
          refuseIf(!Part.isFileName(inside) && !Part.isHidden(inside), name + "/" + inside);
        }
      } else if (!ours && !overwrite && !name.startsWith(".")) {
        throw Failure.refused(
            "%s is not empty (it has %s); choose another folder, or add --overwrite to put the table beside what is there"
                .formatted(folder.path(""), name));
      }
    }
  }

  private void refuseIf(boolean stranger, String name) {
    if (stranger) {
      throw Failure.refused(
          folder.path(name)
              + " is in the table's way and is not Nimbus's; move it, or choose another folder");
    }
  }
}
