package dev.nimbus.sequence;

import java.util.stream.LongStream;

/** Runs the blocks of a stretch, wherever it likes. It is called off the thread that guesses. */
public interface Confirmer {
  /** In the calling thread. */
  Confirmer HERE =
      stretch -> LongStream.range(0, stretch.blocks()).map(stretch::firstDoubt).min().orElseThrow();

  /** The least {@link Stretch#firstDoubt} of all blocks. */
  long firstDoubt(Stretch stretch);
}
