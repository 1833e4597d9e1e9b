package dev.nimbus.cli;

import dev.nimbus.spark.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;

/** Shows progress on standard error: a bar that redraws itself on a terminal, else plain lines. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final int BAR_WIDTH = 24;
  private static final Duration REDRAW = Duration.ofMillis(100);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier nanos;
  private long positions;
  private long blocks;
  private long reused;
  private long done;
  private long started;
  private long nextShown;
  private boolean barShown;

  ProgressDisplay(PrintWriter err, boolean terminal) {
    this(err, terminal, System::nanoTime);
  }

  ProgressDisplay(PrintWriter err, boolean terminal, LongSupplier nanos) {
    this.err = err;
    this.terminal = terminal;
    this.nanos = nanos;
  }

  /** Java cannot ask about standard error, so the launcher tells it. */
  static boolean onTerminal() {
    return Boolean.getBoolean("nimbus.terminal");
  }

  @Override
  public synchronized void note(String message) {
    close();
    err.println("nimbus: " + message);
    err.flush();
  }

  @Override
  public synchronized void start(long positions, long blocks, long done) {
    this.positions = positions;
    this.blocks = blocks;
    this.done = done;
    reused = done;
    started = nanos.getAsLong();
    nextShown = 0;
    advance(0);
  }

  @Override
  public synchronized void advance(long finished) {
    done += finished;
    long elapsed = nanos.getAsLong() - started;
    if (elapsed < nextShown && (done < blocks || finished == 0)) {
      return;
    }
    if (terminal) {
      int filled = (int) ((double) done / blocks * BAR_WIDTH);
      err.print(
          CLEAR_LINE
              + "["
              + "#".repeat(filled)
              + "-".repeat(BAR_WIDTH - filled)
              + "] "
              + status(elapsed));
      barShown = true;
    } else {
      err.println("%,d of %,d blocks, %s".formatted(done, blocks, status(elapsed).strip()));
    }
    err.flush();
    // Lines grow rarer, so that a long job's log stays short.
    long pause = Math.min(Math.max(elapsed / 2, FIRST_PAUSE.toNanos()), LONGEST_PAUSE.toNanos());
    nextShown = elapsed + (terminal ? REDRAW.toNanos() : pause);
  }

  private String status(long elapsedNanos) {
    String share = "%3d%%".formatted((int) (100.0 * done / blocks));
    if (done == reused || elapsedNanos == 0) {
      return share;
    }
    double blocksASecond = (done - reused) * 1e9 / elapsedNanos;
    return "%s, %s positions/s, %s left"
        .formatted(
            share, rate(blocksASecond * positions / blocks), time((blocks - done) / blocksASecond));
  }

  private static String rate(double count) {
    int unit = Math.min(count < 1000 ? 0 : (int) (Math.log10(count) / 3), 4);
    return "%.1f%s"
        .formatted(count / Math.pow(1000, unit), List.of("", "k", "M", "G", "T").get(unit));
  }

  static String time(double seconds) {
    long whole = Math.round(seconds);
    if (whole < 120) {
      return whole + " s";
    }
    if (whole < 7200) {
      return whole / 60 + " min";
    }
    return whole < 172_800
        ? "%.1f h".formatted(seconds / 3600)
        : "%,.0f days".formatted(seconds / 86_400);
  }

  /** Takes the bar away. */
  @Override
  public synchronized void close() {
    if (barShown) {
      err.print(CLEAR_LINE);
      err.flush();
      barShown = false;
    }
  }
}
