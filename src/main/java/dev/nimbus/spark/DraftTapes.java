package dev.nimbus.spark;

import dev.nimbus.exchange.Tape;
import dev.nimbus.period.Search;
import dev.nimbus.plan.Series;
import dev.nimbus.table.Draft;
import dev.nimbus.table.Extension;
import dev.nimbus.table.Lease;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The one-heap sequences of a table that is being written. Each starts from all that an interrupted
 * run, or a shorter table, has computed.
 */
record DraftTapes(Searches searches, Letters letters, Optional<Extension> extension, Lease lease) {
  private static final Duration SAVE_EVERY = Duration.ofSeconds(5);

  /** A search that saves its tape every few seconds, for as long as the lease is held. */
  Search search(Series series, long size) throws IOException {
    Tape tape = Tape.resume(letters.shelf(series.label()));
    if (extension.isPresent()) {
      extension.get().copy(series, tape);
    }
    AtomicLong saved = new AtomicLong(System.nanoTime());
    return searches.of(
        series,
        tape,
        size,
        () -> {
          if (System.nanoTime() - saved.get() > SAVE_EVERY.toNanos()) {
            save(tape);
            saved.set(System.nanoTime());
          }
        });
  }

  void save(Tape tape) {
    try {
      lease.check();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    tape.save();
  }

  /**
   * Readies the draft for its blocks: every sequence is whole, and old blocks count as finished.
   */
  void complete(Draft draft) throws IOException {
    long max = letters.plan().problem().largestHeap();
    List<Tape> tapes = new ArrayList<>();
    for (Series series : letters.plan().problem().series()) {
      Search search = search(series, max + 1);
      if (search.tape().size() > 0 && search.tape().size() <= max) {
        searches.progress().note("going on from heap %,d".formatted(search.tape().size()));
      }
      search.complete(max);
      save(search.tape());
      tapes.add(search.tape());
    }
    if (extension.isPresent()) {
      extension.get().adopt(draft, letters.plan(), tapes);
    }
  }
}
