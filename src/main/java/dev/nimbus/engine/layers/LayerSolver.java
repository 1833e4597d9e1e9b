package dev.nimbus.engine.layers;

import dev.nimbus.core.storage.ScratchFile;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.plan.Planner;
import dev.nimbus.engine.solve.ResumeScan;
import dev.nimbus.table.commit.BlockWriter;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.format.Job;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/** Solves layers that are all found, from the bottom up, and writes the blocks of their table. */
record LayerSolver(Workspace work, Layers layers, Job.Layout layout) implements Serializable {
  /** Returns the receipts of all blocks. {@code written} hears how many this run had to write. */
  List<Receipt> run(Tasks tasks, Lease lease, LongConsumer written) {
    PendingTable pending = work.pending();

    Map<Long, LongArrayList> sources = solve(tasks, lease);
    Map<Long, Receipt> receipts = new ResumeScan(pending).receipts(tasks);
    sources.keySet().removeAll(receipts.keySet());
    sources.forEach(
        (block, sections) ->
            pending.messages().put("sources/" + block, sections.elements(), sections.size(), true));
    written.accept(sources.size());
    tasks
        .stage(
            "blocks", sources.keySet().stream().mapToLong(Long::longValue).toArray(), this::write)
        .forEach(receipt -> receipts.put(receipt.block(), receipt));
    return List.copyOf(receipts.values());
  }

  /** Returns, for each block, the chunks and their sections that have its rows. */
  private Map<Long, LongArrayList> solve(Tasks tasks, Lease lease) {
    Map<Long, LongArrayList> sources = new TreeMap<>();
    int end = layers.chunks().size();
    tasks.progress().start("chunks", end, 0, Sample.count(layers.samples()));
    for (int step = layers.steps().size() - 1; step >= 0; step--) {
      List<Layers.Chunk> chunks = layers.steps().get(step).chunks();
      int first = end - chunks.size();
      List<long[]> blocks = tasks.counted(LongStream.range(first, end).toArray(), this::solve);
      lease.check();
      for (int chunk = 0; chunk < chunks.size(); chunk++) {
        work.delete(chunks.get(chunk).file());
        for (int section = 0; section < blocks.get(chunk).length; section++) {
          sources
              .computeIfAbsent(blocks.get(chunk)[section], block -> new LongArrayList())
              .addAll(LongList.of(first + chunk, section + 1));
        }
      }
      end = first;
    }
    return sources;
  }

  private long[] solve(long chunk) {
    return SolvedChunk.blocksIfIntact(work.file(layers.chunks().get((int) chunk).solvedFile()))
        .orElseGet(
            () ->
                new LayerKernel(work, layers, (int) chunk)
                    .solve(Planner.blockOf(work.problem(), layout)));
  }

  private Receipt write(long block) {
    PendingTable pending = work.pending();
    List<Layers.Chunk> chunks = layers.chunks();
    SolvedChunk rows = SolvedChunk.empty(work);
    for (LongBuffer sources = pending.messages().get("sources/" + block);
        sources.hasRemaining(); ) {
      ScratchFile file = work.file(chunks.get((int) sources.get()).solvedFile());
      rows.add(file.read((int) sources.get()));
    }
    try (BlockWriter writer = new BlockWriter(pending, work.problem().schema(), block)) {
      rows.report(work.problem(), writer);
      Receipt receipt = writer.finish(List.of());
      pending.receipts().add(receipt);
      return receipt;
    }
  }
}
