package dev.nimbus.traversal;

import dev.nimbus.error.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Gives out arrays from the heap while an allowance lasts, and then from memory-mapped files. */
public final class Arena {
  private static final long LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final Path directory;
  private long heapBytes;
  private long mappedBytes;

  public Arena(long heapBytes, Path directory) {
    this.heapBytes = heapBytes;
    this.directory = directory;
  }

  synchronized Ints ints(long count) {
    if (count == 0 || (count * Integer.BYTES <= heapBytes && count <= LONGEST_ARRAY)) {
      heapBytes -= count * Integer.BYTES;
      return new Ints(new int[(int) count]);
    }
    try {
      return map(count);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Ints map(long count) throws IOException {
    // The files are sparse, and a full disk under a mapping is a crash, not an exception.
    mappedBytes += count * Integer.BYTES;
    if (mappedBytes > Files.getFileStore(directory).getUsableSpace()) {
      throw Failure.failed(
          "the graph outgrows the heap, and %s lacks the %,d MB that it needs instead; give Java more memory, or name another disk with --conf spark.local.dir=DIR"
              .formatted(directory, mappedBytes >> 20));
    }
    Path file = Files.createTempFile(directory, "nimbus-", ".ints");
    long side = 1L << Ints.SEGMENT_BITS;
    IntBuffer[] segments = new IntBuffer[(int) ((count + side - 1) / side)];
    try (FileChannel channel =
        FileChannel.open(
            file,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      for (int i = 0; i < segments.length; i++) {
        long length = Math.min(side, count - i * side);
        segments[i] =
            channel
                .map(
                    FileChannel.MapMode.READ_WRITE,
                    i * side * Integer.BYTES,
                    length * Integer.BYTES)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer();
      }
    }
    return new Ints(null, segments);
  }
}
