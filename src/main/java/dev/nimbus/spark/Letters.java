package dev.nimbus.spark;

import dev.nimbus.error.Failure;
import dev.nimbus.exchange.Mailbox;
import dev.nimbus.plan.Plan;
import dev.nimbus.space.Partition;
import dev.nimbus.storage.Folder;
import dev.nimbus.storage.Tokens;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * What blocks leave for later blocks: one file a letter, with its checksum, in a directory a wave.
 * A letter's content is the same whoever writes it, and it appears whole or not at all.
 */
record Letters(Folder folder, String root, Plan plan, Partition partition) implements Serializable {
  private static final int CHUNK_WORDS = 1 << 15;

  private String directory(long wave) {
    return root + "/" + wave;
  }

  /** Removes the letters that no block after this wave will read. */
  void expire(int finishedWave) throws IOException {
    folder.delete(directory(finishedWave - plan.reach()));
  }

  BlockMailbox mailbox(long block) {
    return new BlockMailbox(this, block);
  }

  boolean isIntact(String name) throws IOException {
    return read(name).isPresent();
  }

  private Optional<LongBuffer> read(String name) throws IOException {
    byte[] bytes = folder.exists(name) ? folder.read(name) : new byte[0];
    int size = bytes.length - Integer.BYTES;
    if (size < 0) {
      return Optional.empty();
    }
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, size);
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return buffer.getInt(size) == (int) crc.getValue()
        ? Optional.of(buffer.limit(size).asLongBuffer())
        : Optional.empty();
  }

  private void write(String name, LongArrayList words) throws IOException {
    String temporary = name + "." + Tokens.next();
    CRC32C crc = new CRC32C();
    ByteBuffer chunk = ByteBuffer.allocate(CHUNK_WORDS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (OutputStream out = new CheckedOutputStream(folder.create(temporary), crc)) {
      for (int from = 0; from < words.size(); from += CHUNK_WORDS) {
        int count = Math.min(CHUNK_WORDS, words.size() - from);
        chunk.asLongBuffer().put(words.elements(), from, count);
        out.write(chunk.array(), 0, count * Long.BYTES);
      }
      out.write(chunk.putInt(0, (int) crc.getValue()).array(), 0, Integer.BYTES);
    }
    // Replacing is not atomic everywhere, and someone may be reading the first attempt's letter.
    if (isIntact(name)) {
      folder.delete(temporary);
    } else {
      folder.move(temporary, name);
    }
  }

  /** One block's view of the letters. */
  static final class BlockMailbox implements Mailbox {
    private final Letters letters;
    private final long block;

    private final List<String> sent = new ArrayList<>();

    private BlockMailbox(Letters letters, long block) {
      this.letters = letters;
      this.block = block;
    }

    private String name(long from, long to) {
      return letters.directory(letters.partition.waveOf(from))
          + "/"
          + from
          + (to == EVERYONE ? "" : "-" + to);
    }

    @Override
    public LongBuffer receive(long from) {
      return read(name(from, block));
    }

    @Override
    public LongBuffer published(long from) {
      return read(name(from, EVERYONE));
    }

    private LongBuffer read(String name) {
      try {
        return letters
            .read(name)
            .orElseThrow(
                () ->
                    Failure.failed(
                        "the scratch file "
                            + letters.folder.path(name)
                            + " is missing or damaged"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void send(long to, LongArrayList words) {
      try {
        letters.write(name(block, to), words);
        sent.add(name(block, to));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    List<String> sent() {
      return sent;
    }
  }
}
