package dev.nimbus.family.oneheap.solve;

import dev.nimbus.family.oneheap.SparseSpace;
import dev.nimbus.family.oneheap.ValueSequence;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Guesses a stretch of heaps while the one before it is confirmed, until a guess is in doubt. */
final class Speculation implements AutoCloseable {
  /** A stretch takes about this many splits to guess. */
  private static final long STRETCH_SPLITS = 1L << 29;

  private static final int SHORTEST_STRETCH = 256;

  /** The rest of what a heap costs, counted in splits. */
  private static final int OVERHEAD = 64;

  private record Pending(GuessedRange stretch, CompletableFuture<Long> doubt) {}

  private final ValueSequence sequence;
  private final RareHeaps rare;
  private final SparseSpace sparsity;
  private final Confirmer confirmer;
  private final FirstHeaps prefix;
  private final Guesser guesser;
  private final long outgrown;
  private @Nullable Pending pending;

  Speculation(
      Digits digits,
      ValueSequence sequence,
      RareHeaps rare,
      Confirmer confirmer,
      int prefixLength) {

    this.sequence = sequence;
    this.rare = rare;
    this.confirmer = confirmer;
    sparsity = rare.sparsity();
    prefix = FirstHeaps.of(digits, sequence, prefixLength);
    outgrown = sequence.size() < 2L * prefixLength ? 4 * sequence.size() : Long.MAX_VALUE;
    guesser = new Guesser(digits, rare, sequence, prefix.lead());
  }

  /** Whether this still goes by the best mask, and by a prefix of a fair length. */
  boolean isCurrent() {
    return sparsity.equals(rare.sparsity()) && sequence.size() < outgrown;
  }

  /** Appends what is confirmed. Returns false if the next heap of the sequence is in doubt. */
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
      earlier.stretch().appendTo(sequence, doubt);
      if (doubt < earlier.stretch().end()) {
        return false;
      }
    }
    if (count > 0) {
      GuessedRange stretch =
          new GuessedRange(rare, prefix, guesser.latest(prefix.lead() + count), first);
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
