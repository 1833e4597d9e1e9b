package dev.nimbus.spark;

import dev.nimbus.error.Failure;
import dev.nimbus.period.Proof;
import dev.nimbus.plan.Method;
import dev.nimbus.plan.Plan;
import dev.nimbus.plan.Series;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Temporary;
import dev.nimbus.storage.Tokens;
import dev.nimbus.table.GraphTable;
import dev.nimbus.table.Manifest;
import dev.nimbus.table.Table;
import dev.nimbus.table.TableFile;
import dev.nimbus.table.Totals;
import dev.nimbus.verify.BlockCheck;
import dev.nimbus.verify.HeapCheck;
import dev.nimbus.verify.SampleCheck;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** Checks a table: its files, every position, the manifest's totals, and a plain sample. */
public final class VerifyJob {
  /** Fixed, so that a seed draws the same sample on any cluster. */
  private static final int SAMPLES_A_TASK = 128;

  private final Cluster cluster;
  private final Progress progress;
  private final List<Proof> proofs = new ArrayList<>();
  private final String directory = "_nimbus-verify-" + Tokens.next();
  private Totals totals = Totals.NONE;
  private long checked;
  private long sampled;

  private record Checked(long positions, Totals totals) implements Serializable {}

  public VerifyJob(Cluster cluster, Progress progress) {
    this.cluster = cluster;
    this.progress = progress;
  }

  /**
   * Returns if the table is right, and otherwise fails naming a file or a position. The table is
   * only read; letters go to a directory in {@code scratch}, which is removed afterwards.
   */
  public void run(Table table, Manifest manifest, Folder scratch, long seed, int samples)
      throws IOException {
    table
        .obstacleToRules()
        .ifPresent(
            cause -> {
              throw Failure.refused("a table is verified against its rules, but " + cause);
            });
    Plan plan = table.plan();
    Letters letters = new Letters(scratch, directory, plan, plan.partitionToCheck());
    run(
        table.folder(),
        manifest,
        scratch,
        () -> {
          new ClaimsJob(cluster, progress).requireSymmetry(plan);
          checkPositions(table, letters);
          checkTotals(table.folder(), manifest);
          checkSample(table, letters, seed, samples);
        });
  }

  /** The same for a graph, where the check of every position is the plain one already. */
  public void run(GraphTable table, Manifest manifest, Folder scratch) throws IOException {
    run(
        table.folder(),
        manifest,
        scratch,
        () -> {
          new GraphProof(table, scratch, directory)
              .run(cluster, progress)
              .forEach(block -> add(new Checked(block.vertices(), block.totals())));
          checkTotals(table.folder(), manifest);
        });
  }

  private interface Steps {
    void run() throws IOException;
  }

  private void run(Folder folder, Manifest manifest, Folder scratch, Steps steps)
      throws IOException {
    checkFiles(folder, manifest);
    try (Temporary letters = new Temporary(scratch, directory)) {
      scratch.write(letters.name() + "/started", new byte[0]);
      cluster.requireShared(scratch, letters.name() + "/started");
      steps.run();
    }
  }

  private void checkTotals(Folder folder, Manifest manifest) {
    if (!totals.equals(manifest.totals()) || checked != manifest.job().positions()) {
      throw Failure.damaged(
          folder.path(Manifest.FILE) + " states totals that the rows do not have");
    }
  }

  private void checkFiles(Folder folder, Manifest manifest) throws IOException {
    Table.checkListing(folder, manifest);
    cluster.requireShared(folder, Manifest.FILE);
    List<TableFile> files = manifest.files();
    cluster.run(
        LongStream.range(0, files.size()).toArray(),
        index -> {
          files.get((int) index).check(folder);
          return true;
        });
  }

  private void checkPositions(Table table, Letters letters) throws IOException {
    Plan plan = table.plan();
    if (plan.method() == Method.SEQUENCE) {
      for (Series series : plan.problem().series()) {
        new SeriesCheck(cluster, letters, progress).run(table, series).ifPresent(proofs::add);
      }
    }
    new Waves(cluster, letters, progress)
        .<Checked>run(
            LongSet.of(),
            block ->
                new Checked(
                    plan.positionsIn(block), BlockCheck.run(table, block, letters.mailbox(block))),
            wave -> wave.forEach(this::add));
  }

  private void add(Checked block) {
    checked += block.positions();
    totals = totals.plus(block.totals());
  }

  private void checkSample(Table table, Letters letters, long seed, int samples) {
    long[] firsts =
        LongStream.iterate(0, first -> first < samples, first -> first + SAMPLES_A_TASK).toArray();
    sampled =
        cluster
            .run(
                firsts,
                first ->
                    sample(
                        table,
                        letters,
                        seed + (first << 32),
                        (int) Math.min(SAMPLES_A_TASK, samples - first)))
            .stream()
            .flatMap(Set::stream)
            .distinct()
            .count();
  }

  /** The split of a single heap leaves the table, so its game is sampled on that heap. */
  private static Set<String> sample(Table table, Letters letters, long seed, int count)
      throws IOException {
    if (!table.plan().splitsBeyondTable()) {
      return SampleCheck.run(table, seed, count);
    }
    Series series = table.problem().series().get(0);
    return HeapCheck.sample(series, letters.tape(series.label()), seed, count);
  }

  /** The periods that were proved from some heaps, and vouch for the rest. */
  public List<Proof> proofs() {
    return proofs;
  }

  /** The positions of the waves that passed. */
  public long checked() {
    return checked;
  }

  /** The distinct positions that passed against the plain list of their options. */
  public long sampled() {
    return sampled;
  }
}
