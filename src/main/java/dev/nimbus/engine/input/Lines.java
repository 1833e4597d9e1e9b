package dev.nimbus.engine.input;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** The lines of a file, with any line ends, as ranges of a buffer. */
final class Lines implements Closeable {
  static final int LONGEST = 1 << 20;

  /** An adjacency list has all of a vertex's edges on one line. */
  static final int LONGEST_ADJACENCY = 1 << 26;

  private final InputStream in;
  private long base;
  private boolean ended;

  int longest = LONGEST;

  /** How many were read. */
  long count;

  byte[] buffer = new byte[1 << 17];

  /** The current line, without its end. */
  int from;

  int to;

  /** Where the next line begins, and where the bytes that were read end. */
  int next;

  int end;

  Lines(EdgeFile file, long offset) throws IOException {
    in = file.open(offset);
    base = offset;
  }

  long offset() {
    return base + from;
  }

  long nextOffset() {
    return base + next;
  }

  /** Goes to the next line, if there is one. */
  boolean advance() throws IOException {
    from = next;
    return extend();
  }

  /** Makes the next line a part of this one, if there is one. */
  boolean extend() throws IOException {
    int before = next - from;
    int length = before;
    do {
      while (from + length < end && !isLineEnd(buffer[from + length])) {
        length++;
      }
      if (length > longest) {
        throw ReadProblem.malformed(
                "the line is longer than the limit of %d MiB".formatted(longest >> 20))
            .at(offset());
      }
    } while (from + length + 1 >= end && fill());
    to = from + length;
    boolean pair = to + 1 < end && buffer[to] == '\r' && buffer[to + 1] == '\n';
    next = Math.min(to + (pair ? 2 : 1), end);
    count += next - from > before ? 1 : 0;
    return next - from > before;
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  private boolean fill() throws IOException {
    if (ended) {
      return false;
    }
    System.arraycopy(buffer, from, buffer, 0, end - from);
    base += from;
    end -= from;
    from = 0;
    buffer = ByteArrays.grow(buffer, end + 1);
    int count = in.readNBytes(buffer, end, buffer.length - end);
    end += count;
    ended = count == 0;
    return true;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
