package dev.nimbus.table.commit;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableSpec;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what {@code solve} may do in a folder, so that it never destroys anything unasked.
 *
 * @param grows whether the job may take the place of the same table with smaller bounds
 */
public record TableDestination(
    Folder folder, TableSpec spec, boolean overwrite, boolean grows, @Nullable Doubt doubt) {
  /**
   * Why the rows of some earlier jobs are not to be used.
   *
   * @param mayDiffer whether they may be those of another game, which must not be lost unasked
   */
  private record Doubt(Predicate<Job> applies, String cause, boolean mayDiffer) {}

  /** A table of one column may always grow. */
  public TableDestination(Folder folder, TableSpec spec, boolean overwrite) {
    this(folder, spec, overwrite, spec.max().size() == 1, null);
  }

  /** The same, for a job that reuses the values of a smaller table. */
  public TableDestination growing() {
    return new TableDestination(folder, spec, overwrite, true, doubt);
  }

  /** The table, if this very job is finished already. It refuses any conflict. */
  public Optional<Manifest> finished() {
    FolderKind.TABLE.require(folder, Part.folders(), overwrite);
    if (overwrite) {
      return Optional.empty();
    }
    if (!hasManifest()) {
      Job.read(folder).ifPresent(job -> requireSame(job, "an unfinished table"));
      return Optional.empty();
    }
    Manifest manifest = Manifest.read(folder);
    requireSame(manifest.job(), "a table");
    if (doubt != null && doubt.mayDiffer) {
      throw Failure.refused(
          "%s holds a table of %s, but %s; choose another folder, or compute it afresh with %s"
              .formatted(
                  folder.path(""), manifest.spec().describe(), doubt.cause, Setting.OVERWRITE));
    }
    return Optional.of(manifest).filter(old -> old.spec().equals(spec) && isTrusted(old.job()));
  }

  /** One that is lost or damaged counts as none, if the folder still says what it was for. */
  private boolean hasManifest() {
    return folder.exists(Manifest.FILE)
        && !Json.isLost(folder, Manifest.FILE)
        && (Manifest.readIfIntact(folder).isPresent() || job(Job.FILE).isEmpty());
  }

  /** The same, for a job that is to take the place of what the folder holds. */
  public TableDestination replacing() {
    return new TableDestination(folder, spec, true, grows, doubt);
  }

  private void requireSame(Job job, String what) {
    if (!job.spec().equals(spec) && !(grows && job.spec().begins(spec))) {
      throw Failure.refused(
          "%s holds %s of %s, %s; choose another folder, or replace it with %s"
              .formatted(
                  folder.path(""),
                  what,
                  job.spec().describe(),
                  difference(job.spec()),
                  Setting.OVERWRITE));
    }
  }

  private String difference(TableSpec old) {
    if (old.game().equals(spec.game()) && !Objects.equals(old.rules(), spec.rules())) {
      return "whose rules have changed since";
    }
    if (old.describe().equals(spec.describe())) {
      return "whose input has changed since";
    }
    return spec.max().size() == 1 ? "which this job does not extend" : "not of " + spec.describe();
  }

  /**
   * The same, but rows that came by a method that no longer suits the game are computed again. A
   * finished table stays until the new one is whole.
   */
  public TableDestination distrusting(Predicate<Job> isDoubtful) {
    return doubting(
        new Doubt(
            job -> job.spec().equals(spec) && isDoubtful.test(job),
            "the rows here came from a declaration that was only sampled",
            false));
  }

  /** The same, but if there is such an obstacle, nothing that the folder holds is used. */
  public TableDestination reusingUnless(Optional<String> obstacle) {
    return obstacle.map(cause -> doubting(new Doubt(job -> true, cause, true))).orElse(this);
  }

  private TableDestination doubting(Doubt other) {
    return new TableDestination(folder, spec, overwrite, grows, other);
  }

  private boolean isTrusted(Job job) {
    return doubt == null || !doubt.applies.test(job);
  }

  /** Why work that the folder holds is not used, if some is not. */
  public Optional<String> distrust() {
    return Optional.ofNullable(doubt)
        .filter(
            any ->
                !overwrite
                    && Stream.of(Job.FILE, Manifest.FILE)
                        .flatMap(name -> job(name).stream())
                        .anyMatch(any.applies))
        .map(Doubt::cause);
  }

  /** For a table of one column: this, or the longer table that the folder holds or is writing. */
  public TableDestination atLeastAsLongAsItHolds() {
    TableSpec longest = spec;
    for (String name : overwrite ? List.<String>of() : List.of(Job.FILE, Manifest.FILE)) {
      longest = job(name).map(Job::spec).filter(longest::begins).orElse(longest);
    }
    return new TableDestination(folder, longest, overwrite);
  }

  /** The finished table that this one begins with, unless it is to be replaced. */
  public Optional<Manifest> beginning() {
    return overwrite || !hasManifest()
        ? Optional.empty()
        : Optional.of(Manifest.read(folder)).filter(old -> isTrusted(old.job()));
  }

  private Optional<Job> job(String name) {
    return Json.readIfIntact(folder, name, Job::fromJson);
  }

  /** An interrupted run of the same spec, or of a shorter one, whose work can be reused. */
  public Optional<PendingTable> interrupted() {
    return job(Job.FILE)
        .filter(old -> old.spec().equals(spec) || old.spec().begins(spec))
        .filter(old -> !job(Manifest.FILE).equals(Optional.of(old)))
        .filter(this::isTrusted)
        .map(old -> new PendingTable(folder, old))
        .filter(PendingTable::isStarted);
  }

  /** Such a run of the very same spec. */
  public Optional<PendingTable> resumed() {
    return interrupted().filter(pending -> pending.spec().equals(spec));
  }

  /** Continues that, or else starts this job. */
  public PendingTable pending(Job fresh, Collection<Part> parts) {
    return resumed().orElseGet(() -> PendingTable.start(folder, fresh)).placed(parts);
  }

  /**
   * What removes the leftovers of a run that was cut short while it tidied up, if there are any.
   */
  public Optional<Runnable> tidying(Manifest manifest) {
    return job(Job.FILE)
        .filter(job -> job.equals(manifest.job()) && folder.isDirectory(Job.WORK))
        .map(job -> new PendingTable(folder, job)::removeWork);
  }
}
