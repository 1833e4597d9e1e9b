package dev.nimbus.family.graph.traversal;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.nimbus.core.Failure;
import dev.nimbus.core.Setting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;

/** Gives out arrays from the heap while an allowance lasts, and then from memory-mapped files. */
public final class ArrayAllocator {
  private static final long LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final Path directory;
  private long heapBytes;
  private long mappedBytes;

  public ArrayAllocator(long heapBytes, Path directory) {
    this.heapBytes = heapBytes;
    this.directory = directory;
  }

  synchronized IntStorage ints(long count) {
    if (count == 0 || (count * Integer.BYTES <= heapBytes && count <= LONGEST_ARRAY)) {
      heapBytes -= count * Integer.BYTES;
      return new IntStorage(new int[(int) count]);
    }
    return Uncheck.apply(this::map, count);
  }

  private IntStorage map(long count) throws IOException {
    // The files are sparse, and a full disk under a mapping is a crash, not an exception.
    mappedBytes += count * Integer.BYTES;
    if (mappedBytes > Files.getFileStore(directory).getUsableSpace()) {
      throw Failure.failed(
          "the graph outgrows the heap, and %s lacks the %,d MB that it needs instead; give Java more memory, or name another disk with %s spark.local.dir=DIR"
              .formatted(directory, mappedBytes >> 20, Setting.CONF));
    }
    Path file = Files.createTempFile(directory, "nimbus-", ".ints");
    long side = 1L << IntStorage.SEGMENT_BITS;
    IntBuffer[] segments = new IntBuffer[(int) ((count + side - 1) / side)];
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE)) {
      for (int i = 0; i < segments.length; i++) {
        long bytes = Math.min(side, count - i * side) * Integer.BYTES;
        ByteBuffer mapped =
            channel.map(FileChannel.MapMode.READ_WRITE, i * side * Integer.BYTES, bytes);
        segments[i] = mapped.order(ByteOrder.nativeOrder()).asIntBuffer();
      }
    }
    return new IntStorage(null, segments);
  }
}
