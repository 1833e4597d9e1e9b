package dev.nimbus.spark;

import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Search;
import dev.nimbus.plan.Series;
import dev.nimbus.sequence.Stretch;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Searches whose guesses are confirmed on the cluster, and whose progress is shown. */
public record Searches(Cluster cluster, Progress progress) {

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

  private long confirm(Stretch stretch) {
    long[] blocks = LongStream.range(0, stretch.blocks()).toArray();
    return Collections.min(cluster.run(blocks, stretch::firstDoubt));
  }
}
