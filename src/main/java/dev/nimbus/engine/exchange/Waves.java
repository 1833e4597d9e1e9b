package dev.nimbus.engine.exchange;

import dev.nimbus.core.space.Partition;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.Tasks;
import dev.nimbus.engine.plan.Plan;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The scheduler: one run of tasks for each wave of blocks, with the store as their only link. */
public record Waves(Plan plan, Partition partition, WordStore store) implements Serializable {
  /** What is done for a block. */
  public interface BlockTask<R> extends Serializable {
    R run(long block, BlockExchange exchange);
  }

  /** Runs every block but those that are done, and drops the messages that are spent. */
  public <R> void run(Tasks tasks, LongSet done, BlockTask<R> task, Consumer<List<R>> afterWave) {
    long reach = plan.method().reach(plan);
    tasks
        .progress()
        .start("blocks", partition.blocks(), done.size(), plan.problem().space().size());
    for (int wave = 0; wave < partition.waves(); wave++) {
      long[] blocks =
          LongStream.of(partition.wave(wave)).filter(block -> !done.contains(block)).toArray();
      afterWave.accept(
          tasks.run(
              blocks,
              block -> task.run(block, new BlockExchange(store, partition, block)),
              tasks.progress()::advance));
      store.removeDirectory(Long.toString(wave - reach));
    }
  }
}
