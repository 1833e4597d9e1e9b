package dev.nimbus.storage;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** A scratch file of longs, with its checksum. It appears whole or not at all. */
public record WordFile(Folder folder, String name) {
  private static final int CHUNK_WORDS = 1 << 15;

  /** Nothing, if the file is missing or damaged. */
  public Optional<LongBuffer> read() {
    try {
      byte[] bytes = folder.exists(name) ? folder.read(name) : new byte[0];
      return Checksums.unseal(bytes).map(ByteBuffer::asLongBuffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Without {@code replace}, an intact file stays: replacing is not atomic everywhere. */
  public void write(LongArrayList words, boolean replace) {
    String temporary = name + "." + Tokens.next();
    try {
      writeTo(temporary, words);
      if (!replace && read().isPresent()) {
        folder.delete(temporary);
      } else {
        folder.move(temporary, name);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeTo(String temporary, LongArrayList words) throws IOException {
    CRC32C crc = new CRC32C();
    int room = Math.min(CHUNK_WORDS, words.size() + 1) * Long.BYTES;
    ByteBuffer chunk = ByteBuffer.allocate(room).order(ByteOrder.LITTLE_ENDIAN);
    try (OutputStream out = new CheckedOutputStream(folder.create(temporary), crc)) {
      for (int from = 0; from < words.size(); from += CHUNK_WORDS) {
        int count = Math.min(CHUNK_WORDS, words.size() - from);
        chunk.asLongBuffer().put(words.elements(), from, count);
        out.write(chunk.array(), 0, count * Long.BYTES);
      }
      out.write(chunk.putInt(0, (int) crc.getValue()).array(), 0, Integer.BYTES);
    }
  }
}
