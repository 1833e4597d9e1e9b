package dev.nimbus.engine.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.model.Tasks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BlockQueueTest {
  /** Every task at once, in a thread of its own. */
  private static final Tasks THREADS =
      new Tasks() {
        @Override
        public int backlog() {
          return 4;
        }

        @Override
        public <R> List<R> run(long[] items, Task<R> task, Consumer<R> done) {
          return LongStream.of(items)
              .mapToObj(
                  item ->
                      CompletableFuture.supplyAsync(
                          () -> Tasks.HERE.run(new long[] {item}, task, done).get(0),
                          work -> new Thread(work).start()))
              .toList()
              .stream()
              .map(CompletableFuture::join)
              .toList();
        }
      };

  private static final long[] FIRST = {0, 1};
  private static final long[] SECOND = {2, 3};

  /** Block 2 needs block 0, and block 3 needs block 1. */
  private static Optional<long[]> inputs(long block) {
    return Optional.of(new long[] {block - 2});
  }

  @Test
  void aBlockWaitsForItsInputsAndNoOthers() {
    CompletableFuture<Long> second = new CompletableFuture<Long>().orTimeout(30, TimeUnit.SECONDS);
    List<Long> order = Collections.synchronizedList(new ArrayList<>());
    Tasks.Task<Long> task =
        block -> {
          if (block == 1) {
            second.join();
          }
          order.add(block);
          if (block == 2) {
            second.complete(block);
          }
          return 10 * block;
        };
    try (BlockQueue<Long> queue = new BlockQueue<>(THREADS, task, block -> {})) {
      assertThat(queue.finish(FIRST, SECOND, BlockQueueTest::inputs)).containsExactly(0L, 10L);
      assertThat(queue.finish(SECOND, new long[0], BlockQueueTest::inputs))
          .containsExactly(20L, 30L);
    }
    assertThat(order).containsExactly(0L, 2L, 1L, 3L);
  }

  @Test
  void theFailureOfTheEarliestWaveIsThrownAndWhatNeedsItNeverRuns() {
    CompletableFuture<Long> second = new CompletableFuture<Long>().orTimeout(30, TimeUnit.SECONDS);
    Set<Long> started = ConcurrentHashMap.newKeySet();
    Tasks.Task<Long> task =
        block -> {
          started.add(block);
          if (block == 0) {
            return block;
          }
          if (block == 1) {
            second.join();
          }
          second.complete(block);
          throw Failure.damaged("block " + block);
        };
    try (BlockQueue<Long> queue = new BlockQueue<>(THREADS, task, block -> {})) {
      assertThatThrownBy(() -> queue.finish(FIRST, SECOND, BlockQueueTest::inputs))
          .hasMessage("block 1");
    }
    assertThat(started).containsOnly(0L, 1L, 2L);
  }
}
