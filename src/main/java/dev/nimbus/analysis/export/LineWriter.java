package dev.nimbus.analysis.export;

import dev.nimbus.core.Daemons;
import it.unimi.dsi.fastutil.chars.CharArrays;
import java.io.Writer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Text that goes out in large pieces, up to a number of lines. */
public final class LineWriter {
  private static final int PIECE = 1 << 16;

  private static final int LARGE_PIECE = 1 << 19;
  private static final Executor WRITER =
      Executors.newCachedThreadPool(Daemons.named("nimbus-export"));

  /** Single lines, which follow all that is in the arrays. */
  private final StringBuilder text = new StringBuilder();

  private final Writer out;
  private final long limit;
  private char[] filling = {};
  private char[] spare = {};
  private int filled;
  private CompletableFuture<?> writing = CompletableFuture.completedFuture(true);
  private long count;
  private boolean hasHeader;

  public LineWriter(Writer out, long limit) {
    this.out = out;
    this.limit = limit;
  }

  /** Writes a line that is not counted, unless there has been one. */
  void header(String names) {
    text.append(hasHeader ? "" : names + "\n");
    hasHeader = true;
  }

  /** The line that is being written. */
  StringBuilder line() {
    return text;
  }

  /** Ends it, and returns whether there is room for another. */
  boolean end() {
    if (text.append('\n').length() >= PIECE) {
      flush();
    }
    return ++count < limit;
  }

  /** Writes whole lines into an array, from a place on, and returns their end. */
  interface Lines {
    int write(char[] text, int from);
  }

  /**
   * Adds so many lines, and returns whether there is room for more. Another core writes them out.
   */
  boolean lines(int lines, int mostChars, Lines source) {
    if (!text.isEmpty()) {
      flush();
    }
    filling = CharArrays.grow(filling, filled + mostChars);
    filled = source.write(filling, filled);
    if (filled >= LARGE_PIECE) {
      handOver();
    }
    count += lines;
    return count < limit;
  }

  private void handOver() {
    awaitWriter();
    char[] full = filling;
    int length = filled;
    filling = spare;
    spare = full;
    filled = 0;
    writing =
        CompletableFuture.runAsync(() -> Uncheck.run(() -> out.write(full, 0, length)), WRITER);
  }

  private void awaitWriter() {
    try {
      writing.join();
    } catch (CompletionException e) {
      throw ExceptionUtils.asRuntimeException(e.getCause());
    }
  }

  public long count() {
    return count;
  }

  public long room() {
    return limit - count;
  }

  public void flush() {
    if (filled > 0) {
      handOver();
    }
    awaitWriter();
    Uncheck.run(() -> out.append(text).flush());
    text.setLength(0);
  }
}
