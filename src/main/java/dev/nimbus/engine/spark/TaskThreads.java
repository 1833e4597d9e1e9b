package dev.nimbus.engine.spark;

import dev.nimbus.core.Daemons;
import dev.nimbus.engine.model.Tasks;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;

/** Runs tasks on some threads of this process. They start in their order. */
final class TaskThreads implements AutoCloseable {
  private final ExecutorService pool;

  TaskThreads(int threads) {
    pool = Executors.newFixedThreadPool(threads, Daemons.named("nimbus-task"));
  }

  /** As on an executor, no two threads then share what the task holds. */
  static <R> Tasks.Task<R> apart(Tasks.Task<R> task) {
    byte[] original = SerializationUtils.serialize(task);
    Queue<Tasks.Task<R>> copies = new ConcurrentLinkedQueue<>();
    return item -> {
      Tasks.Task<R> idle = copies.poll();
      Tasks.Task<R> copy = idle == null ? SerializationUtils.deserialize(original) : idle;
      R result = copy.run(item);
      copies.add(copy);
      return result;
    };
  }

  /** Starts what {@link Tasks#run} describes. No task is running once the result is complete. */
  <R> CompletableFuture<List<R>> start(long[] items, Tasks.Task<R> task, Consumer<R> done) {
    AtomicInteger firstFailed = new AtomicInteger(items.length);
    IntFunction<R> run =
        index -> {
          if (index > firstFailed.get()) {
            throw new CancellationException();
          }
          try {
            R result = task.run(items[index]);
            done.accept(result);
            return result;
          } catch (RuntimeException | Error e) {
            firstFailed.accumulateAndGet(index, Math::min);
            throw e;
          }
        };
    List<CompletableFuture<R>> results =
        IntStream.range(0, items.length)
            .mapToObj(index -> CompletableFuture.supplyAsync(() -> run.apply(index), pool))
            .toList();
    return CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new))
        .handle((all, failure) -> results.stream().map(CompletableFuture::join).toList());
  }

  /** Waits for the tasks that have been started. */
  @Override
  public void close() {
    pool.shutdown();
    try {
      pool.awaitTermination(Long.MAX_VALUE, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
