package dev.nimbus.testing;

import dev.nimbus.exchange.Shelf;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A shelf that counts how often it is read. */
public final class MemoryShelf implements Shelf {
  public final Map<Integer, long[]> chunks = new HashMap<>();
  private int reads;

  @Override
  public void put(int chunk, LongArrayList words) {
    chunks.put(chunk, words.toLongArray());
  }

  @Override
  public Optional<LongBuffer> get(int chunk) {
    reads++;
    return Optional.ofNullable(chunks.get(chunk)).map(LongBuffer::wrap);
  }

  public int reads() {
    return reads;
  }
}
