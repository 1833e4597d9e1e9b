package dev.nimbus.engine.solve;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Words;
import dev.nimbus.core.space.Partition;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.exchange.Waves;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.engine.verify.Damage;
import dev.nimbus.table.commit.Contents;
import dev.nimbus.table.commit.Lease;
import dev.nimbus.table.commit.PendingTable;
import dev.nimbus.table.commit.Receipt;
import dev.nimbus.table.commit.TableDestination;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableSpec;
import dev.nimbus.table.read.FileIndex;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code solve} must do about the finished table in its folder.
 *
 * @param table null if there is none, or it is whole
 * @param blocks those with a lost or damaged file, or none if the index of the files is lost
 */
public record Repair(@Nullable Manifest table, LongSet blocks) {
  /** Reads the whole table, and tells the user of any damage. */
  static Repair of(TableDestination destination, Cluster cluster) {
    Folder folder = destination.folder();
    destination
        .distrust()
        .ifPresent(cause -> cluster.progress().note(cause + "; the table is computed again"));
    Manifest table = destination.beginning().orElse(null);
    if (table == null) {
      if (!destination.overwrite()
          && destination.distrust().isEmpty()
          && folder.exists(Manifest.FILE)) {
        cluster
            .progress()
            .note(folder.path(Manifest.FILE) + " is damaged, so the table is computed again");
      }
      return new Repair(null, LongSet.of());
    }
    if (table.indexedBytes() > 0
        && !table.files().stream().allMatch(index -> index.isIntact(folder, index.path()))) {
      cluster
          .progress()
          .note(folder.path(Part.INDEXES) + " is damaged, so the table is computed again");
      return new Repair(table, LongSet.of());
    }
    Damage damage = Damage.of(folder, table, cluster);
    if (damage.first() == null) {
      return new Repair(null, LongSet.of());
    }
    cluster
        .progress()
        .note(
            "%s; mending the table, of which %s lost or damaged"
                .formatted(
                    damage.first().getMessage(),
                    Words.count(damage.blocks().size(), "file")
                        + (damage.blocks().size() == 1 ? " is" : " are")));
    return new Repair(table, new LongOpenHashSet(damage.blocks()));
  }

  /** Whether it is the wanted table, and only some of its files are to be written again. */
  boolean isOfFiles(TableSpec wanted) {
    return table != null && table.spec().equals(wanted) && !blocks.isEmpty();
  }

  /**
   * The blocks to compute. Messages are not kept, so those that the damaged ones need are among
   * them.
   */
  LongSet needed(Plan plan) {
    Partition partition = plan.partition();
    LongSet wanted = new LongOpenHashSet(blocks);
    LongSet needed = new LongOpenHashSet();
    long wholeFrom = Long.MAX_VALUE;
    for (int wave = partition.waves() - 1; wave >= 0; wave--) {
      boolean whole = wave >= wholeFrom;
      for (long block : partition.wave(wave)) {
        if (whole || LongStream.of(partition.filledWith(block)).anyMatch(wanted::contains)) {
          needed.add(block);
          Optional<long[]> inputs = plan.method().inputs(plan, block);
          wanted.addAll(LongList.of(inputs.orElse(new long[0])));
          wholeFrom = inputs.isPresent() ? wholeFrom : wave - plan.method().reach(plan);
        }
      }
    }
    return needed;
  }

  /** Computes the needed blocks, writes the damaged ones, and returns the new manifest. */
  Manifest mend(PendingTable pending, Plan plan, LongSet needed, Cluster cluster, Lease lease) {
    Manifest old = requireNonNull(table);
    Contents contents = new Contents(old.totals());
    FileIndex index = new FileIndex(pending.folder(), old);
    for (Part part : Part.values()) {
      index.files(part).stream()
          .filter(file -> !blocks.contains(Part.blockOf(file.path())))
          .forEach(file -> contents.add(part, file));
    }
    Partition partition = plan.partition();
    LongSet spared =
        LongOpenHashSet.toSet(
            IntStream.range(0, partition.waves())
                .mapToObj(partition::wave)
                .flatMapToLong(LongStream::of)
                .filter(block -> !needed.contains(block)));
    // Shading would break a task that captured a class of fastutil.
    Set<Long> damaged = blocks;
    new Waves(plan, partition, pending.messages())
        .<List<Receipt>>run(
            cluster,
            spared,
            (block, exchange) -> SolveJob.write(pending, plan, exchange, damaged::contains),
            wave -> {
              lease.check();
              wave.stream()
                  .flatMap(List::stream)
                  .forEach(receipt -> receipt.files().forEach(contents::add));
            });
    return pending.publish(contents, cluster.progress()).record(pending.folder(), old.period());
  }
}
