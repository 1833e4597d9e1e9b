package dev.nimbus.spark;

import dev.nimbus.space.Partition;
import dev.nimbus.table.Draft;
import dev.nimbus.table.Receipt;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds what an interrupted run left that can be trusted. A power cut can damage any of it. */
record Salvage(Draft draft, Letters letters) implements Serializable {
  private record Finding(long block, @Nullable Receipt receipt, boolean lettersIntact)
      implements Serializable {}

  /** The receipts of the blocks that need not be computed again. The others are forgotten. */
  Map<Long, Receipt> reusable(Cluster cluster) throws IOException {
    Partition partition = letters.partition();
    long[] finished = draft.finishedBlocks();
    Map<Long, Receipt> receipts = new TreeMap<>();
    LongSet mute = new LongOpenHashSet();
    for (Finding finding : cluster.run(finished, this::examine)) {
      if (finding.receipt() != null) {
        receipts.put(finding.block(), finding.receipt());
      }
      if (!finding.lettersIntact()) {
        mute.add(finding.block());
      }
    }
    // A block to redo needs the letters of the waves before it, and so on back while they are gone.
    long reach = letters.plan().reach();
    long neededFrom = Long.MAX_VALUE;
    for (int wave = partition.waves() - 1; wave >= 0; wave--) {
      for (long block : partition.wave(wave)) {
        if (wave >= neededFrom && mute.contains(block)) {
          receipts.remove(block);
        }
      }
      if (!LongStream.of(partition.wave(wave)).allMatch(receipts::containsKey)) {
        neededFrom = wave - reach;
      }
    }
    for (long block : finished) {
      if (!receipts.containsKey(block)) {
        draft.forget(block);
      }
    }
    return receipts;
  }

  private Finding examine(long block) throws IOException {
    Optional<Receipt> receipt = draft.intactReceipt(block);
    boolean lettersIntact = true;
    for (String name : receipt.map(Receipt::letters).orElse(List.of())) {
      lettersIntact &= letters.isIntact(name);
    }
    return new Finding(block, receipt.orElse(null), lettersIntact);
  }
}
