package dev.nimbus.engine.solve;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.space.Partition;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.table.commit.Contents;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipts;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Finds what an interrupted run left that can be trusted. A power cut can damage any of it. A task
 * reads a shard of the receipts, and the driver hears a few numbers for each block.
 */
record ResumeScan(PendingTable pending, Plan plan) implements Serializable {
  /**
   * The blocks that have a receipt, those of them whose files are intact, and those whose messages
   * are too.
   */
  private record Findings(LongList all, LongList intact, LongList withMessages)
      implements Serializable {}

  /** The blocks that need not be computed again. The others are forgotten. */
  LongSet reusable(Tasks tasks) {
    long[] shards = pending.receipts().shards();
    if (shards.length == 0) {
      return LongSet.of();
    }
    List<Findings> findings = tasks.stage("shards of finished blocks", shards, this::examine);
    LongSet kept =
        LongOpenHashSet.toSet(findings.stream().flatMapToLong(each -> each.intact.longStream()));
    LongSet withMessages =
        LongOpenHashSet.toSet(
            findings.stream().flatMapToLong(each -> each.withMessages.longStream()));

    // A block to redo needs the messages of earlier waves, and so on back while they are gone.
    Partition partition = plan.partition();
    long reach = plan.method().reach(plan);
    long neededFrom = Long.MAX_VALUE;
    for (int wave = partition.waves() - 1; wave >= 0; wave--) {
      boolean isNeeded = wave >= neededFrom;
      for (long block : partition.wave(wave)) {
        long[] filled = partition.filledWith(block);
        if ((isNeeded && !withMessages.contains(block))
            || !LongStream.of(filled).allMatch(kept::contains)) {
          LongStream.of(filled).forEach(kept::remove);
          neededFrom = wave - reach;
        }
      }
    }
    pending
        .receipts()
        .forget(
            findings.stream()
                .flatMapToLong(each -> each.all.longStream())
                .filter(block -> !kept.contains(block)));
    return kept;
  }

  private Findings examine(long shard) {
    Findings findings =
        new Findings(
            LongList.of(pending.receipts().blocks(shard)),
            new LongArrayList(),
            new LongArrayList());
    for (long block : findings.all.toLongArray()) {
      Cancellation.check();
      pending
          .intactReceipt(block)
          .ifPresent(
              receipt -> {
                findings.intact.add(block);
                if (receipt.messages().stream()
                    .allMatch(name -> pending.messages().find(name).isPresent())) {
                  findings.withMessages.add(block);
                }
              });
    }
    return findings;
  }

  /** Of the blocks that are not forgotten. */
  Contents contents(Tasks tasks) {
    Receipts receipts = pending.receipts();
    Contents all = Contents.of(List.of());
    tasks
        .run(
            receipts.shards(),
            shard ->
                Contents.of(
                    LongStream.of(receipts.blocks(shard))
                        .mapToObj(block -> receipts.read(block).orElseThrow())
                        .toList()))
        .forEach(all::addAll);
    return all;
  }
}
