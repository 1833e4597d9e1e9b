package dev.nimbus.cli;

import dev.nimbus.error.Words;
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
  private String unit = "";
  private long steps;
  private boolean shown;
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
    err.println("nimbus: " + Words.printable(message));
    err.flush();
  }

  @Override
  public synchronized void start(String unit, long steps, long done, long positions) {
    this.unit = unit;
    this.steps = steps;
    this.done = done;
    this.positions = positions;
    reused = done;
    started = nanos.getAsLong();
    shown = false;
    // A stage with no table to write is often over within a moment, and is then never shown.
    nextShown = positions > 0 ? 0 : FIRST_PAUSE.toNanos();
    advance(0);
  }

  @Override
  public synchronized void advance(long finished) {
    done = steps == 0 ? done + finished : Math.min(done + finished, steps);
    long elapsed = nanos.getAsLong() - started;

    if (elapsed < nextShown && !(shown && done == steps && finished > 0)) {
      return;
    }
    if (terminal) {
      int filled = (int) ((double) done / steps * BAR_WIDTH);
      String bar =
          steps == 0
              ? "%,d %s,".formatted(done, unit)
              : "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "]";
      err.print(CLEAR_LINE + bar + " " + status(elapsed));
      barShown = true;
    } else {
      String count = steps == 0 ? "%,d".formatted(done) : "%,d of %,d".formatted(done, steps);
      err.println(count + " " + unit + ", " + status(elapsed).strip());
    }
    err.flush();
    shown = true;
    // Lines grow rarer, so that a long job's log stays short.
    long pause = Math.min(Math.max(elapsed / 2, FIRST_PAUSE.toNanos()), LONGEST_PAUSE.toNanos());
    nextShown = elapsed + (terminal ? REDRAW.toNanos() : pause);
  }

  private String status(long elapsedNanos) {
    double stepsASecond = (done - reused) * 1e9 / elapsedNanos;
    String rate =
        positions == 0
            ? rate(stepsASecond) + " " + unit + "/s"
            : rate(stepsASecond * positions / steps) + " positions/s";
    if (steps == 0) {
      return rate;
    }
    String share = "%3d%%".formatted((int) (100.0 * done / steps));
    return done == reused
        ? share
        : "%s, %s, %s left".formatted(share, rate, time((steps - done) / stepsASecond));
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
