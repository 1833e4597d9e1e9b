package dev.nimbus.engine.exchange;

import dev.nimbus.core.Progress;
import dev.nimbus.core.space.Partition;
import dev.nimbus.core.storage.WordStore;
import dev.nimbus.engine.model.BlockExchange;
import dev.nimbus.engine.model.Plan;
import dev.nimbus.engine.model.Tasks;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The scheduler. Blocks run wave by wave, with the store as their only link, and one whose inputs
 * are known need not wait for the rest of the wave before it.
 */
public record Waves(Plan plan, Partition partition, WordStore store) implements Serializable {
  /** The results of so many blocks are held at a time. */
  private static final int MOST_AT_ONCE = 1 << 13;

  /** What is done for a block. */
  public interface BlockTask<R> extends Serializable {
    R run(long block, BlockExchange exchange);
  }

  /**
   * Runs every block but those that are done, and drops the messages that are spent. The results of
   * a wide wave come in parts. It throws the first failure in the order of the waves, however the
   * blocks were timed.
   */
  public <R> void run(Tasks tasks, Set<Long> done, BlockTask<R> task, Consumer<List<R>> afterWave) {
    long reach = plan.method().reach(plan);
    Progress progress = tasks.progress();
    progress.start("blocks", partition.blocks(), done.size(), plan.problem().space().size());
    try (BlockQueue<R> queue =
        new BlockQueue<>(
            tasks,
            block -> task.run(block, new BlockExchange(store, partition, block)),
            block -> progress.advance(partition.filledWith(block).length))) {
      long[] blocks = missing(0, done);
      for (int wave = 0; wave < partition.waves(); wave++) {
        long[] next = missing(wave + 1, done);
        int from = 0;
        do {
          long[] some = slice(blocks, from);
          from += some.length;
          afterWave.accept(
              queue.finish(
                  some,
                  from < blocks.length ? new long[0] : slice(next, 0),
                  block -> plan.method().inputs(plan, block)));
        } while (from < blocks.length);
        String spent = Long.toString(wave - reach);
        queue.meanwhile(() -> store.removeDirectory(spent));
        blocks = next;
      }
    }
  }

  private static long[] slice(long[] blocks, int from) {
    return Arrays.copyOfRange(blocks, from, Math.min(blocks.length, from + MOST_AT_ONCE));
  }

  private long[] missing(int wave, Set<Long> done) {
    return wave < partition.waves()
        ? LongStream.of(partition.wave(wave)).filter(block -> !done.contains(block)).toArray()
        : new long[0];
  }
}
