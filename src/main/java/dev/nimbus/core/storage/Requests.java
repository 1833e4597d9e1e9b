package dev.nimbus.core.storage;

import dev.nimbus.core.Daemons;
import dev.nimbus.core.Failure;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Makes many requests of a file system side by side, since each mostly waits. */
public final class Requests {
  private static final int MOST_THREADS = 64;
  private static final int FEWEST_A_THREAD = 4;

  private Requests() {}

  /** It stops at a failure, and returns or throws only once no request is under way. */
  public static <T> void forEach(List<T> items, Consumer<T> request) {
    AtomicInteger next = new AtomicInteger();
    Runnable worker =
        () -> {
          try {
            for (int at = next.getAndIncrement(); at < items.size(); at = next.getAndIncrement()) {
              request.accept(items.get(at));
            }
          } finally {
            next.set(items.size());
          }
        };
    CompletableFuture<?> others =
        CompletableFuture.allOf(
            IntStream.range(1, Math.min(MOST_THREADS, items.size() / FEWEST_A_THREAD))
                .mapToObj(thread -> start(worker))
                .toArray(CompletableFuture<?>[]::new));
    try {
      worker.run();
    } finally {
      others.exceptionally(failure -> null).join();
    }
    join(others);
  }

  /** Makes requests that must all be made, even if this thread is interrupted meanwhile. */
  static void uninterrupted(Runnable requests) {
    join(start(requests));
  }

  private static CompletableFuture<?> start(Runnable requests) {
    return CompletableFuture.runAsync(
        requests, work -> Daemons.named("nimbus-request").newThread(work).start());
  }

  private static void join(CompletableFuture<?> requests) {
    try {
      requests.join();
    } catch (CompletionException e) {
      throw Failure.from(e);
    }
  }
}
