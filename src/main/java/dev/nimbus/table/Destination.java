package dev.nimbus.table;

import dev.nimbus.error.Failure;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Problem;
import dev.nimbus.storage.Folder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
      return Optional.of(manifest).filter(old -> old.job().recipe().equals(recipe));
    }
    Job.read(folder).ifPresent(job -> requireSame(job, "an unfinished table"));
    return Optional.empty();
  }

  private void requireSame(Job job, String what) {
    if (!job.recipe().equals(recipe) && !job.recipe().begins(recipe)) {
      throw Failure.refused(
          "%s holds %s of %s, %s; choose another folder, or replace it with --overwrite"
              .formatted(folder.path(""), what, job.recipe().describe(), difference(job.recipe())));
    }
  }

  private String difference(Recipe old) {
    if (old.game().equals(recipe.game()) && !Objects.equals(old.rules(), recipe.rules())) {
      return "whose rules have changed since";
    }
    if (old.describe().equals(recipe.describe())) {
      return "whose input has changed since";
    }
    return recipe.max().size() == 1
        ? "which this job does not extend"
        : "not of " + recipe.describe();
  }

  /**
   * This or, if the folder's rows came from patterns that are not the rules, one that computes them
   * again. A finished table stays until the new one is whole.
   */
  public Destination distrusting(Problem problem, Consumer<String> notes) throws IOException {
    Predicate<Job> isDoubtful =
        job -> job.recipe().equals(recipe) && !job.plan(problem).method().suits(problem);
    Optional<Draft> unfinished = interrupted().filter(draft -> isDoubtful.test(draft.job()));
    if (unfinished.isPresent()) {
      folder.delete(unfinished.get().marker());
    }
    if (unfinished.isEmpty() && job(Manifest.FILE).filter(isDoubtful).isEmpty()) {
      return this;
    }
    notes.accept(
        "the rows here came from a declaration that was only sampled, so they are computed again");
    return new Destination(
        folder, recipe, overwrite || job(Manifest.FILE).filter(isDoubtful).isPresent());
  }

  /** For one heap: this, or the longer table that the folder holds or is writing. */
  public Destination atLeastAsLongAsItHolds() throws IOException {
    Recipe longest = recipe;
    for (String name : overwrite ? List.<String>of() : List.of(Job.FILE, Manifest.FILE)) {
      longest = job(name).map(Job::recipe).filter(longest::begins).orElse(longest);
    }
    return new Destination(folder, longest, overwrite);
  }

  /** The finished table that the plan's table begins with, if its values can be reused. */
  public Optional<Extension> extension(Plan plan) throws IOException {
    if (overwrite || plan.method() != Method.SEQUENCE || !folder.exists(Manifest.FILE)) {
      return Optional.empty();
    }
    return Optional.of(Table.of(folder, Manifest.read(folder), plan.problem().game()))
        .filter(old -> old.plan().method() == Method.SEQUENCE)
        .map(Extension::new);
  }

  private Optional<Job> job(String name) throws IOException {
    return Json.readIfIntact(folder, name).map(Job::fromJson);
  }

  /** An interrupted run of the same recipe, or of a shorter one, whose work can be reused. */
  public Optional<Draft> interrupted() throws IOException {
    Optional<Job> job =
        job(Job.FILE).filter(old -> old.recipe().equals(recipe) || old.recipe().begins(recipe));
    if (job.isEmpty() || job.equals(job(Manifest.FILE))) {
      return Optional.empty();
    }
    Draft draft = new Draft(folder, job.get());
    return draft.isStarted() ? Optional.of(draft) : Optional.empty();
  }

  /** Continues an interrupted run, or else starts this plan. */
  public Draft draft(Plan plan) throws IOException {
    Optional<Draft> shorter = interrupted().filter(draft -> !draft.job().recipe().equals(recipe));
    return shorter.isPresent() && plan.method() == Method.SEQUENCE
        ? shorter.get().revise(plan)
        : draft(Job.of(plan));
  }

  /** Continues an interrupted run of the very same recipe, or else starts this job. */
  public Draft draft(Job fresh) throws IOException {
    Optional<Draft> same = interrupted().filter(draft -> draft.job().recipe().equals(recipe));
    return same.isPresent() ? same.get() : Draft.start(folder, fresh);
  }

  /** Whether the run that wrote this manifest was cut short while it tidied up. */
  public boolean hasLeftovers(Manifest manifest) throws IOException {
    return folder.list("").containsKey(Draft.WORK)
        && job(Job.FILE).equals(Optional.of(manifest.job()));
  }

  private void refuseStrangers() throws IOException {
    ReservedNames.requireOutside(folder);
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
          refuseIf(!Part.isFileName(inside) && !Folder.isHidden(inside), name + "/" + inside);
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
