package dev.nimbus.engine.solve;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.space.Partition;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.table.commit.Contents;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.commit.Receipts;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Finds what an interrupted run left that can be trusted. A power cut can damage any of it. A task
 * reads a shard of the receipts, and the driver hears a few numbers for each block.
 */
public record ResumeScan(PendingTable pending, Messages messages) implements Serializable {
  /** Knows what a job's blocks leave for later ones. */
  public interface Messages extends Serializable {
    boolean areIntact(Receipt receipt);
  }

  /** For blocks whose messages are in the pending table's store. */
  public ResumeScan(PendingTable pending) {
    this(
        pending,
        receipt ->
            receipt.messages().stream()
                .allMatch(name -> pending.messages().find(name).isPresent()));
  }

  /**
   * The blocks that have a receipt, those of them whose files are intact, and those whose messages
   * are too.
   */
  private record Findings(LongList all, LongList intact, LongList withMessages)
      implements Serializable {}

  /**
   * For blocks that do not wait for each other: the receipts of those that need not be computed
   * again. The others are forgotten.
   */
  public Map<Long, Receipt> receipts(Tasks tasks) {
    List<Findings> findings = examine(tasks);
    forgetAllBut(union(findings, Findings::withMessages), findings);
    Map<Long, Receipt> receipts = new TreeMap<>();
    tasks
        .run(pending.receipts().shards(), this::read)
        .forEach(shard -> shard.forEach(receipt -> receipts.put(receipt.block(), receipt)));
    return receipts;
  }

  /** The blocks of a plan that need not be computed again. The others are forgotten. */
  Set<Long> reusable(Plan plan, Tasks tasks) {
    List<Findings> findings = examine(tasks);
    if (findings.isEmpty()) {
      return LongSet.of();
    }
    LongSet kept = union(findings, Findings::intact);
    LongSet withMessages = union(findings, Findings::withMessages);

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
    forgetAllBut(kept, findings);
    return kept;
  }

  private static LongSet union(List<Findings> findings, Function<Findings, LongList> blocks) {
    return LongOpenHashSet.toSet(findings.stream().map(blocks).flatMapToLong(LongList::longStream));
  }

  private void forgetAllBut(LongSet kept, List<Findings> findings) {
    pending
        .receipts()
        .forget(
            findings.stream()
                .flatMapToLong(each -> each.all.longStream())
                .filter(block -> !kept.contains(block)));
  }

  private List<Findings> examine(Tasks tasks) {
    long[] shards = pending.receipts().shards();
    return shards.length == 0
        ? List.of()
        : tasks.stage("shards of finished blocks", shards, this::examineShard);
  }

  private Findings examineShard(long shard) {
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
                if (messages.areIntact(receipt)) {
                  findings.withMessages.add(block);
                }
              });
    }
    return findings;
  }

  /** Of the blocks that are not forgotten. */
  Contents contents(Tasks tasks) {
    Contents all = Contents.of(List.of());
    tasks.run(pending.receipts().shards(), shard -> Contents.of(read(shard))).forEach(all::addAll);
    return all;
  }

  private List<Receipt> read(long shard) {
    Receipts receipts = pending.receipts();
    return LongStream.of(receipts.blocks(shard))
        .mapToObj(block -> receipts.read(block).orElseThrow())
        .toList();
  }
}
