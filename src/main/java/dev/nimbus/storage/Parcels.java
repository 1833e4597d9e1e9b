package dev.nimbus.storage;

import dev.nimbus.error.Failure;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A scratch file of numbered parcels, each with its checksum, so that a reader fetches only its
 * own. Their offsets come last, in reverse. It appears whole or not at all.
 */
public record Parcels(Folder folder, String name) implements Serializable {
  /** Fills one parcel. They are asked for in order. */
  public interface Contents {
    void pack(int parcel, Packer out) throws IOException;
  }

  /** Whoever writes it gives it the same content, so a file that is there already stays. */
  public void write(int count, Contents contents) throws IOException {
    String temporary = name + "." + Tokens.next();
    ByteBuffer offsets = ByteBuffer.allocate((count + 1) * Long.BYTES);
    try (OutputStream out = folder.create(temporary)) {
      Packer packer = new Packer(out);
      for (int parcel = 0; parcel < count; parcel++) {
        contents.pack(parcel, packer);
        offsets.putLong((count - 1 - parcel) * Long.BYTES, packer.seal());
      }
      packer.flush();
      out.write(offsets.array());
    }
    if (folder.exists(name)) {
      folder.delete(temporary);
    } else {
      folder.move(temporary, name);
    }
  }

  public Parcel read(int parcel) {
    return read(parcel, parcel + 1).get(0);
  }

  public List<Parcel> read(int from, int to) {
    return readIfIntact(from, to)
        .orElseThrow(
            () ->
                Failure.failed("the scratch file " + folder.path(name) + " is missing or damaged"));
  }

  public boolean isIntact(int count) {
    return readIfIntact(0, count).isPresent();
  }

  private Optional<List<Parcel>> readIfIntact(int from, int to) {
    try {
      long index = folder.size(name) - (to + 1L) * Long.BYTES;
      if (index < 0) {
        return Optional.empty();
      }
      long[] offsets = new long[to - from + 1];
      ByteBuffer.wrap(folder.read(name, index, offsets.length * Long.BYTES))
          .asLongBuffer()
          .get(offsets);
      LongArrays.reverse(offsets);
      return offsets[0] < 0 || offsets[0] > index ? Optional.empty() : read(offsets, index);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<List<Parcel>> read(long[] offsets, long limit) throws IOException {
    List<Parcel> parcels = new ArrayList<>();
    try (InputStream in = folder.open(name, offsets[0])) {
      for (int i = 1; i < offsets.length; i++) {
        if (offsets[i] < offsets[i - 1] || offsets[i] > limit) {
          return Optional.empty();
        }
        byte[] bytes = new byte[Math.toIntExact(offsets[i] - offsets[i - 1])];
        in.readNBytes(bytes, 0, bytes.length);
        Parcel.of(bytes).ifPresent(parcels::add);
      }
    }
    return Optional.of(parcels).filter(found -> found.size() == offsets.length - 1);
  }
}
