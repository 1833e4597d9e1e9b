package dev.nimbus.engine.verify;

import dev.nimbus.core.Cancellation;
import dev.nimbus.core.Failure;
import dev.nimbus.core.storage.Folder;
import dev.nimbus.engine.model.Tasks;
import dev.nimbus.engine.spark.Cluster;
import dev.nimbus.table.format.Manifest;
import dev.nimbus.table.format.Part;
import dev.nimbus.table.format.TableFile;
import dev.nimbus.table.read.FileIndex;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a finished table that are lost, or are not as they were written.
 *
 * @param blocks the block of each
 * @param first what is wrong with the first, or null if there is none
 */
public record Damage(LongList blocks, @Nullable Failure first) implements Serializable {
  private static final Damage NONE = new Damage(LongList.of(), null);
  private static final int TASKS_A_CORE = 4;

  /**
   * Reads every byte of the table. It fails if a folder has a stray file, or the index is damaged.
   */
  public static Damage of(Folder folder, Manifest manifest, Cluster cluster) {
    FileIndex index = new FileIndex(folder, manifest);
    index.requireNoStrays();
    cluster.requireShared(folder, Manifest.FILE);
    int most =
        Stream.of(Part.values()).mapToInt(part -> index.files(part).size()).max().orElseThrow();
    int shares = Math.min(most, TASKS_A_CORE * cluster.settings().cores());
    return cluster
        .stage(
            "shares of the files, for their checksums",
            Tasks.upTo(shares),
            share -> of(folder, index, share, shares))
        .stream()
        .reduce(NONE, Damage::plus);
  }

  private static Damage of(Folder folder, FileIndex index, long share, int shares) {
    LongList blocks = new LongArrayList();
    Failure first = null;
    for (Part part : Part.values()) {
      List<TableFile> files = index.files(part);
      for (TableFile file :
          files.subList(
              (int) (files.size() * share / shares), (int) (files.size() * (share + 1) / shares))) {
        Cancellation.check();
        try {
          file.check(folder);
        } catch (Failure damaged) {
          blocks.add(Part.blockOf(file.path()));
          first = first == null ? damaged : first;
        }
      }
    }
    return new Damage(blocks, first);
  }

  private Damage plus(Damage other) {
    return first == null
        ? other
        : new Damage(
            LongArrayList.toList(LongStream.concat(blocks.longStream(), other.blocks.longStream())),
            first);
  }
}
