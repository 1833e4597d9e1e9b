package dev.nimbus.spark;

import dev.nimbus.space.Partition;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;

/** The scheduler: one Spark job for each wave of blocks, with storage as the only link. */
record Waves(Cluster cluster, Letters letters, Progress progress) {
  /** Takes a finished wave's results on the driver. */
  interface Collector<R> {
    void accept(List<R> results) throws IOException;
  }

  /** Runs the task for every block but those that are done, and drops letters that are spent. */
  <R> void run(LongSet done, Cluster.Task<R> task, Collector<R> collector) throws IOException {
    Partition partition = letters.partition();
    progress.start(
        "blocks", partition.blocks(), done.size(), letters.plan().problem().space().size());
    for (int wave = 0; wave < partition.waves(); wave++) {
      long[] blocks =
          LongStream.of(partition.wave(wave)).filter(block -> !done.contains(block)).toArray();
      collector.accept(cluster.run(blocks, task, progress::advance));
      letters.expire(wave);
    }
  }
}
