package dev.nimbus.sequence;

import dev.nimbus.exchange.Tape;
import dev.nimbus.mex.Sparsity;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Guesses a stretch of heaps while the one before it is confirmed, until a guess is in doubt. */
final class Speculation implements AutoCloseable {
  /** A stretch takes about this many splits to guess. */
  private static final long STRETCH_SPLITS = 1L << 29;

  private static final int SHORTEST_STRETCH = 256;

  /** The rest of what a heap costs, counted in splits. */
  private static final int OVERHEAD = 64;

  private record Pending(Stretch stretch, CompletableFuture<Long> doubt) {}

  private final Tape tape;
  private final RareHeaps rare;
  private final Sparsity sparsity;
  private final Confirmer confirmer;
  private final Prefix prefix;
  private final Guesser guesser;
  private final long outgrown;
  private @Nullable Pending pending;

  Speculation(Digits digits, Tape tape, RareHeaps rare, Confirmer confirmer, int prefixLength) {

    this.tape = tape;
    this.rare = rare;
    this.confirmer = confirmer;
    sparsity = rare.sparsity();
    prefix = Prefix.of(digits, tape, prefixLength);
    outgrown = tape.size() < 2L * prefixLength ? 4 * tape.size() : Long.MAX_VALUE;
    guesser = new Guesser(digits, rare, tape, prefix.lead());
  }

  /** Whether this still goes by the best mask, and by a prefix of a fair length. */
  boolean isCurrent() {
    return sparsity.equals(rare.sparsity()) && tape.size() < outgrown;
  }

  /** Appends what is confirmed. Returns false if the next heap of the tape is in doubt. */
  boolean advance(long size) {
    long first = guesser.heap();
    // A wrong guess wastes two stretches, and is likeliest soon after a rare heap.
    long length =
        Math.min(STRETCH_SPLITS / (guesser.splitsAHeap() + OVERHEAD), (first - rare.last()) / 2);
    int count = guesser.guess((int) Math.min(Math.max(length, SHORTEST_STRETCH), size - first));
    Pending earlier = pending;
    pending = null;
    if (earlier != null) {
      long doubt = earlier.doubt().join();
      earlier.stretch().appendTo(tape, doubt);
      if (doubt < earlier.stretch().end()) {
        return false;
      }
    }
    if (count > 0) {
      Stretch stretch = new Stretch(rare, prefix, guesser.latest(prefix.lead() + count), first);
      pending =
          new Pending(
              stretch,
              CompletableFuture.supplyAsync(
                  () -> confirmer.firstDoubt(stretch),
                  task -> new Thread(task, "nimbus-confirm").start()));
    }
    return count > 0 || earlier != null;
  }

  @Override
  public void close() {
    if (pending != null) {
      pending.doubt().join();
    }
  }
}
