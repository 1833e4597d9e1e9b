package dev.nimbus.engine.recurrence.check;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a line has, each with its count if they can leave again. They are bits in chunks
 * of 4,096 values, and the first word of a chunk says which of its other words are full.
 */
final class Members extends CheckedLine {
  private static final long[] NOTHING = {0};

  private final @Nullable Int2IntOpenHashMap repeats;
  private long[][] chunks = {};

  /** Each chunk below this one is full, or has been put among the gaps. */
  private int filled;

  private @Nullable IntAVLTreeSet gaps;

  Members(boolean counts) {
    repeats = counts ? new Int2IntOpenHashMap() : null;
  }

  private long[] chunk(int index) {
    return index < chunks.length ? chunks[index] : NOTHING;
  }

  long fullWords(int chunk) {
    return chunk(chunk)[0];
  }

  long word(int chunk, int word) {
    long[] words = chunk(chunk);
    return word + 1 < words.length ? words[word + 1] : 0;
  }

  /** The first chunk that is not full. */
  int firstOpenChunk() {
    while (gaps != null && !gaps.isEmpty()) {
      if (fullWords(gaps.firstInt()) != -1) {
        return gaps.firstInt();
      }
      gaps.remove(gaps.firstInt());
    }
    while (fullWords(filled) == -1) {
      filled++;
    }
    return filled;
  }

  void add(int value) {
    long word = word(value >>> 12, value >>> 6 & 63);
    if ((word >>> value & 1) == 0) {
      set(value >>> 12, value >>> 6 & 63, word | 1L << value);
    } else if (repeats != null) {
      repeats.addTo(value, 1);
    }
  }

  void remove(int value) {
    Int2IntOpenHashMap counts = requireNonNull(repeats);
    int more = counts.isEmpty() ? 0 : counts.remove(value);
    if (more > 1) {
      counts.put(value, more - 1);
    } else if (more == 0) {
      int chunk = value >>> 12;
      set(chunk, value >>> 6 & 63, word(chunk, value >>> 6 & 63) & ~(1L << value));
      if (chunk < filled) {
        gaps = gaps == null ? new IntAVLTreeSet() : gaps;
        gaps.add(chunk);
      }
    }
  }

  void addAll(Members other) {
    for (int chunk = firstOpenChunk(); chunk < other.chunks.length; chunk++) {
      long[] words = other.chunks[chunk];
      for (int word = Long.numberOfTrailingZeros(~fullWords(chunk));
          word + 1 < words.length;
          word++) {
        if ((words[word + 1] & ~word(chunk, word)) != 0) {
          set(chunk, word, words[word + 1] | word(chunk, word));
        }
      }
    }
  }

  private void set(int chunk, int word, long bits) {
    if (chunk >= chunks.length) {
      int length = chunks.length;
      chunks = Arrays.copyOf(chunks, chunk + 1 + chunk / 8);
      Arrays.fill(chunks, length, chunks.length, NOTHING);
    }
    if (word + 1 >= chunks[chunk].length) {
      chunks[chunk] = Arrays.copyOf(chunks[chunk], chunk > 0 ? 65 : Math.min(65, 2 * word + 2));
    }
    long[] words = chunks[chunk];
    words[word + 1] = bits;
    words[0] = bits == -1 ? words[0] | 1L << word : words[0] & ~(1L << word);
  }

  boolean isEmpty() {
    return Stream.of(chunks).flatMapToLong(LongStream::of).allMatch(word -> word == 0);
  }

  @Override
  public void write(LongArrayList message) {
    super.write(message);
    for (int chunk = 0; chunk < chunks.length; chunk++) {
      if (chunks[chunk] != NOTHING) {
        message.add(chunks[chunk].length);
        message.add(chunk);
        message.addElements(message.size(), chunks[chunk]);
      }
    }
    message.add(0);
    writeCounts(repeats == null ? Int2IntMaps.EMPTY_MAP : repeats, message);
  }

  @Override
  public void read(LongBuffer message) {
    super.read(message);
    for (long length = message.get(); length > 0; length = message.get()) {
      int chunk = (int) message.get();
      set(chunk, (int) length - 2, 0);
      message.get(chunks[chunk], 0, (int) length);
    }
    readCounts(message, repeats == null ? Int2IntMaps.EMPTY_MAP : repeats);
  }
}
