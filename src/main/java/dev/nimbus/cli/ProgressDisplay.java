package dev.nimbus.cli;

import dev.nimbus.core.Progress;
import dev.nimbus.core.Words;
import java.io.PrintWriter;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows progress on standard error: a bar that redraws itself on a terminal, else plain lines. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final int WIDTH = 79;
  private static final int REDRAW_MILLIS = 100;
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter err;
  private final boolean terminal;
  private final NumberFormat rates = NumberFormat.getCompactNumberInstance();
  private @Nullable ProgressBar bar;
  private double positionsAStep;

  ProgressDisplay(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  /** Java cannot ask about standard error, so the launcher tells it. */
  static boolean onTerminal() {
    return Boolean.getBoolean("nimbus.terminal");
  }

  @Override
  public void note(String message) {
    err.print(
        (terminal ? CLEAR_LINE : "")
            + "nimbus: "
            + Words.printable(message)
            + System.lineSeparator());
    err.flush();
  }

  @Override
  public synchronized void start(String unit, long steps, long done, long positions) {
    close();
    positionsAStep = (double) positions / Math.max(1, steps);
    // A stage with no table to write is often over within a moment, and is then never shown.
    Drawing drawing = new Drawing(positions > 0 ? Duration.ZERO : FIRST_PAUSE);
    bar =
        new ProgressBarBuilder()
            .setTaskName(unit)
            .setInitialMax(steps == 0 ? -1 : steps)
            .startsFrom(done, Duration.ZERO)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REDRAW_MILLIS)
            .setConsumer(new DelegatingProgressBarConsumer(drawing, WIDTH))
            .build();
  }

  @Override
  public synchronized void advance(long finished) {
    if (bar != null) {
      bar.stepBy(finished);
      double seconds = bar.getElapsedAfterStart().toNanos() / 1e9;
      double rate = (bar.getCurrent() - bar.getStart()) * positionsAStep / seconds;
      bar.setExtraMessage(rate > 0 ? rates.format(rate) + " positions/s" : "");
    }
  }

  /** Takes the bar away. */
  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      err.print(terminal ? CLEAR_LINE : "");
      err.flush();
    }
  }

  /** Prints the bars of one stage. Lines grow rarer, so that a long job's log stays short. */
  private final class Drawing implements Consumer<String> {
    private final long started = System.nanoTime();
    private long next;
    private boolean shown;

    Drawing(Duration delay) {
      next = delay.toNanos();
    }

    @Override
    public void accept(String line) {
      long elapsed = System.nanoTime() - started;
      if (elapsed >= next || (shown && line.contains(" 100% "))) {
        shown = true;
        err.print(terminal ? CLEAR_LINE + line : line.strip() + System.lineSeparator());
        err.flush();
        next =
            terminal
                ? 0
                : elapsed
                    + Math.min(
                        Math.max(elapsed / 2, FIRST_PAUSE.toNanos()), LONGEST_PAUSE.toNanos());
      }
    }
  }
}
