package dev.nimbus.engine.exchange;

import static java.util.Objects.requireNonNull;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.model.Tasks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands blocks to tasks, so that no core waits for the end of a wave. All blocks that are ready go
 * at once, as one job, and only when the cores are about to run out of work.
 */
final class BlockQueue<R> implements AutoCloseable {
  /** A block's result or failure. A failure of a whole job has no block. */
  private record Ended<R>(long block, @Nullable R result, @Nullable Failure failure)
      implements Serializable {}

  private static final long NO_BLOCK = -1;

  private final Tasks tasks;
  private final Tasks.Task<Ended<R>> task;
  private final LongConsumer listener;
  private final BlockingQueue<Ended<R>> news = new LinkedBlockingQueue<>();
  private final List<CompletableFuture<?>> jobs = new ArrayList<>();
  private final LongSet running = new LongOpenHashSet();
  private final Map<Long, Ended<R>> ended = new HashMap<>();

  /** The listener hears of each block that succeeds. */
  BlockQueue(Tasks tasks, Tasks.Task<R> task, LongConsumer listener) {
    this.tasks = tasks;
    this.task = catching(task);
    this.listener = listener;
  }

  private static <R> Tasks.Task<Ended<R>> catching(Tasks.Task<R> task) {
    return block -> {
      try {
        return new Ended<>(block, task.run(block), null);
      } catch (Failure | OutOfMemoryError e) {
        return new Ended<>(block, null, Failure.from(e));
      }
    };
  }

  /**
   * Returns the results of a wave, and meanwhile starts blocks of the next.
   *
   * @param inputs the blocks that one must wait for, if not all before it
   */
  List<R> finish(long[] wave, long[] next, LongFunction<Optional<long[]>> inputs) {
    LongSet unfinished = new LongOpenHashSet(wave);
    unfinished.removeIf(ended::containsKey);
    LongList ready =
        LongArrayList.toList(
            LongStream.of(wave)
                .filter(block -> unfinished.contains(block) && !running.contains(block)));
    Map<Long, long[]> waiting = new LinkedHashMap<>();
    for (long block : tasks.backlog() > 0 ? next : new long[0]) {
      inputs.apply(block).ifPresent(blocks -> waiting.put(block, blocks));
    }
    while (!unfinished.isEmpty()) {
      if (running.size() <= tasks.backlog()) {
        waiting
            .entrySet()
            .removeIf(
                entry ->
                    LongStream.of(entry.getValue())
                            .noneMatch(input -> unfinished.contains(input) || hasFailed(input))
                        && ready.add(entry.getKey().longValue()));
        start(ready.toLongArray());
        ready.clear();
      }
      do {
        unfinished.remove(take());
      } while (!news.isEmpty());
    }
    return LongStream.of(wave)
        .mapToObj(block -> resultOf(requireNonNull(ended.remove(block))))
        .toList();
  }

  private boolean hasFailed(long block) {
    Ended<R> end = ended.get(block);
    return end != null && end.failure() != null;
  }

  private void start(long[] blocks) {
    if (blocks.length > 0) {
      running.addAll(LongList.of(blocks));
      meanwhile(() -> tasks.run(blocks, task, news::add));
    }
  }

  /** Does what may keep a thread waiting, beside the blocks if they can overlap. */
  void meanwhile(Runnable work) {
    if (tasks.backlog() == 0) {
      work.run();
      return;
    }
    jobs.removeIf(CompletableFuture::isDone);
    // A new thread inherits the caller's job group and scheduler pool.
    jobs.add(
        CompletableFuture.runAsync(work, job -> new Thread(job, "nimbus-job").start())
            .exceptionally(
                e -> {
                  news.add(new Ended<>(NO_BLOCK, null, Failure.from(e)));
                  return null;
                }));
  }

  /** Waits for a block to end, and returns it. */
  private long take() {
    try {
      Ended<R> end = news.take();
      if (end.block() == NO_BLOCK) {
        throw requireNonNull(end.failure());
      }
      running.remove(end.block());
      ended.put(end.block(), end);
      if (end.failure() == null) {
        listener.accept(end.block());
      }
      return end.block();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.failed("the job was interrupted").because(e);
    }
  }

  private static <R> R resultOf(Ended<R> end) {
    if (end.failure() != null) {
      throw end.failure();
    }
    return requireNonNull(end.result());
  }

  /** No task may write once the caller has given up the folder. */
  @Override
  public void close() {
    jobs.forEach(CompletableFuture::join);
  }
}
