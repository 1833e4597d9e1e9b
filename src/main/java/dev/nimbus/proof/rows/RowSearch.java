package dev.nimbus.proof.rows;

import dev.nimbus.core.Memory;
import dev.nimbus.core.Progress;
import dev.nimbus.core.Setting;
import dev.nimbus.engine.period.PeriodQuestion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Proves the periods of rows, from the lowest up. It keeps the states of one column, and compares
 * them with those of the later columns at which all lower rows repeat. As in Brent's search for a
 * cycle, it takes a new column at growing distances.
 */
public final class RowSearch {
  /** No value can then pass an int. */
  public static final long LAST_COLUMN = (1 << 28) - 1;

  private static final int SHORTEST_GAP = 8;
  private static final int COLUMNS_A_LOOK = 1 << 10;

  /** For a value in a history, with the room that a growing list leaves. */
  private static final int BYTES_A_VALUE = 8;

  private final RowGame game;
  private final RowKernel kernel;
  private final PeriodQuestion question;
  private final List<RowHistory> open;
  private final List<RowVerdict> verdicts = new ArrayList<>();
  private final long[] @Nullable [] states;
  private long columns;
  private long keptAt;
  private long keptLevel;

  /** So many rows are known to repeat, and do so together every {@code common} columns. */
  private int closed;

  private long common;

  public RowSearch(RowGame game, Collection<Integer> rows, PeriodQuestion question) {
    this.game = game;
    this.question = question;
    open =
        new ArrayList<>(
            rows.stream()
                .sorted()
                .map(row -> new RowHistory(game, row, question.claim()))
                .toList());
    states = new long[Collections.max(rows) + 1][];
    kernel = RowKernel.of(game, states.length);
    common = kernel.stride();
  }

  /** In the order of the rows. */
  public List<RowVerdict> run(Progress progress) {
    long start = System.nanoTime();
    progress.start("columns", 0, 0, 0);
    String obstacle = null;
    while (!open.isEmpty() && columns <= question.max() && obstacle == null) {
      if (!kernel.advance()) {
        obstacle =
            "the values of these rows drift too far apart for a finite machine, so no more columns can prove them";
        break;
      }
      record();
      compare();
      if (columns - keptAt >= Math.max(SHORTEST_GAP, keptAt / 4)) {
        if (open.stream().allMatch(RowHistory::isRefuted)) {
          break;
        }
        keep();
      }
      if (columns % COLUMNS_A_LOOK == 0) {
        progress.advance(COLUMNS_A_LOOK);
        obstacle = obstacle(Duration.ofNanos(System.nanoTime() - start));
      }
    }
    Optional.ofNullable(obstacle).filter(cause -> !open.isEmpty()).ifPresent(progress::note);
    open.forEach(history -> verdicts.add(history.open()));
    return verdicts.stream().sorted(Comparator.comparingInt(RowVerdict::row)).toList();
  }

  private @Nullable String obstacle(Duration spent) {
    if (columns * open.size() * BYTES_A_VALUE > Memory.ROWS.bytes()) {
      return "the values of the open rows fill the memory; ask for fewer rows, or give Java more (NIMBUS_JAVA_OPTS=-Xmx...)";
    }
    return spent.compareTo(question.patience()) > 0
        ? "the search ends after %d seconds, unless %s says how far to go"
            .formatted(question.patience().toSeconds(), Setting.MAX)
        : null;
  }

  private void record() {
    for (int at = open.size() - 1; at >= 0; at--) {
      RowHistory history = open.get(at);
      int value = kernel.value(history.row());
      if (value == RowKernel.NONE && columns > game.start(history.row())) {
        verdicts.add(open.remove(at).ended());
      } else {
        history.add(Math.max(value, 0));
      }
    }
    columns++;
  }

  private void compare() {
    while ((columns - keptAt) % common == 0 && !open.isEmpty() && repeats(closed)) {
      common = columns - keptAt;
      if (open.get(0).row() == closed++) {
        verdicts.add(open.remove(0).repeating(common, kernel.level() - keptLevel));
      }
    }
  }

  private boolean repeats(int row) {
    long[] state = states[row];
    return state != null && kernel.isIn(row, state);
  }

  private void keep() {
    keptAt = columns;
    keptLevel = kernel.level();
    for (int row = closed; row < states.length; row++) {
      states[row] = kernel.state(row);
    }
  }
}
