package dev.nimbus.engine.layers;

import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Durability;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.format.Job;
import dev.nimbus.table.format.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds all the layers of a job, on the driver. It goes on from the checkpoint of an earlier run.
 */
final class LayerSearch {
  /** At most this share of the time goes on checkpoints. */
  private static final int CHECKPOINT_SHARE = 20;

  /**
   * Solved chunks and the table take about this many times the bytes of the chunks as they are
   * found.
   */
  private static final int GROWTH = 2;

  private static final long SPARE_BYTES = 64 << 20;

  private final Workspace work;
  private final Cluster cluster;
  private final Lease lease;
  private final PendingTable pending;

  /** The files of the frontier that the last checkpoint, or any step since, had. */
  private final Set<String> frontierFiles = new HashSet<>();

  private long nextCheckpoint = System.nanoTime();

  LayerSearch(Workspace work, Cluster cluster, Lease lease) {
    this.work = work;
    this.cluster = cluster;
    this.lease = lease;
    pending = work.pending();
  }

  private String checkpoint() {
    return pending.path("layers.json");
  }

  /** What an earlier run found, unless any of it is damaged. */
  Optional<Layers> saved() {
    return Json.readIfIntact(pending.folder(), checkpoint())
        .map(json -> Json.convert(json, Layers.class))
        .filter(layers -> isIntact(work, layers, cluster));
  }

  private static boolean isIntact(Workspace work, Layers layers, Tasks tasks) {
    List<Layers.Chunk> chunks = layers.chunks();
    List<Layers.Piece> pieces = layers.frontier();
    int count = Math.min(chunks.size() + pieces.size(), 1 << 10);
    Tasks.Task<Boolean> check =
        task ->
            IntStream.iterate(
                    (int) task, at -> at < chunks.size() + pieces.size(), at -> at + count)
                .allMatch(
                    at ->
                        at < chunks.size()
                            ? isIntact(work, chunks.get(at))
                            : isIntact(work, pieces.get(at - chunks.size())));
    return !tasks.run(Tasks.upTo(count), check).contains(false);
  }

  private static boolean isIntact(Workspace work, Layers.Chunk chunk) {
    return work.file(chunk.file()).isIntact(1)
        || SolvedChunk.blocksIfIntact(work.file(chunk.solvedFile())).isPresent();
  }

  private static boolean isIntact(Workspace work, Layers.Piece piece) {
    return work.file(piece.file()).readIfIntact(piece.section(), piece.section() + 1).isPresent();
  }

  /**
   * Takes steps until the frontier is empty. Unless it is forced, it stops before the disk is full.
   */
  Layers complete(Layers start, boolean force) {
    Layers layers = start;
    long positions = Sample.count(layers.samples());
    cluster.progress().start("positions found", 0, positions, 0);
    while (!layers.frontier().isEmpty()) {
      layers.frontier().forEach(piece -> frontierFiles.add(piece.file()));
      Descent descent = Descent.next(work, layers, cluster.settings().cores());
      layers =
          descent.after(layers, cluster.run(Tasks.upTo(descent.ranges().ranges()), descent::run));
      long before = positions;
      positions = Sample.count(layers.samples());
      cluster.progress().advance(positions - before);
      if (!force) {
        requireRoom(layers, positions);
      }
      if (layers.frontier().isEmpty() || System.nanoTime() >= nextCheckpoint) {
        save(layers);
      }
    }
    return layers;
  }

  private void requireRoom(Layers layers, long positions) {
    long needed =
        SPARE_BYTES + GROWTH * layers.chunks().stream().mapToLong(Layers.Chunk::bytes).sum();
    long free = pending.folder().freeBytes();
    if (needed > free) {
      save(layers);
      throw Failure.refused(
          LayerJob.tooLarge(work.problem(), (double) positions, (double) needed, free)
              + "; those positions are kept for a resume in "
              + pending.folder().path(Job.WORK)
              + ", which you may delete");
    }
  }

  private void save(Layers layers) {
    long start = System.nanoTime();
    lease.check();
    Json.write(pending.folder(), checkpoint(), Job.WORK, Durability.SCRATCH, Json.tree(layers));
    layers.frontier().forEach(piece -> frontierFiles.remove(piece.file()));
    frontierFiles.forEach(work::delete);
    frontierFiles.clear();
    nextCheckpoint = start + CHECKPOINT_SHARE * (System.nanoTime() - start);
  }
}
