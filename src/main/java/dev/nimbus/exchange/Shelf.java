package dev.nimbus.exchange;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.util.Optional;

/** Where the chunks of a {@link Tape} are kept when they are not in memory. */
public interface Shelf extends Serializable {
  /** Replaces a chunk. */
  void put(int chunk, LongArrayList words);

  /** Nothing, if the chunk is missing or damaged. */
  Optional<LongBuffer> get(int chunk);
}
