package dev.nimbus.spark;

import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Search;
import dev.nimbus.plan.Series;
import dev.nimbus.sequence.Stretch;
import dev.nimbus.table.Lease;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Searches whose guesses are confirmed on the cluster, and whose progress is shown. */
public record Searches(Cluster cluster, Progress progress) {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(5);

  /**
   * {@code listener} runs whenever the tape may have grown.
   *
   * @param size the most heaps that will be wanted, or 0 if that is not known
   */
  public Search of(Series series, Tape tape, long size, Runnable listener) {
    progress.start("heaps", size, tape.size(), 0);
    AtomicLong shown = new AtomicLong(tape.size());
    return new Search(
        series,
        tape,
        this::confirm,
        () -> {
          progress.advance(tape.size() - shown.getAndSet(tape.size()));
          listener.run();
        });
  }

  /** The same, saving the tape every few seconds for as long as the lease is held. */
  Search saving(Series series, Tape tape, long size, Lease lease) {
    AtomicLong saved = new AtomicLong(System.nanoTime());
    return of(
        series,
        tape,
        size,
        () -> {
          if (System.nanoTime() - saved.get() > SAVE_EVERY.toNanos()) {
            try {
              lease.check();
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            tape.save();
            saved.set(System.nanoTime());
          }
        });
  }

  private long confirm(Stretch stretch) {
    long[] blocks = LongStream.range(0, stretch.blocks()).toArray();
    return Collections.min(cluster.run(blocks, stretch::firstDoubt));
  }
}
