package dev.nimbus.family.oneheap.solve;

import java.util.stream.LongStream;

/** Runs the blocks of a stretch, wherever it likes. It is called off the thread that guesses. */
public interface Confirmer {
  /** In the calling thread. */
  Confirmer HERE =
      stretch -> LongStream.range(0, stretch.blocks()).map(stretch::firstDoubt).min().orElseThrow();

  /** The least {@link GuessedRange#firstDoubt} of all blocks. */
  long firstDoubt(GuessedRange stretch);
}
