package dev.nimbus.proof.rows.check;

import dev.nimbus.core.Failure;
import dev.nimbus.engine.period.Periodicity;
import dev.nimbus.engine.period.check.RepeatCheck;
import dev.nimbus.proof.rows.ChompRows;
import dev.nimbus.proof.rows.RowGame;
import dev.nimbus.proof.rows.RowVerdict;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a certificate says of one row, and the check of that against its values. */
final class RowClaim {
  private final int row;
  private final @Nullable Periodicity repeat;
  private final @Nullable RepeatCheck check;

  /** The column after its first period, or after its last value. */
  private final long end;

  private final String digest;
  private long column;
  private long found;
  private int latest = -1;

  /** The statement is a claim as {@code period} takes it, or {@code last=COLUMN}. */
  RowClaim(RowGame game, int row, String statement, String digest) {
    this.row = row;
    this.digest = digest;
    boolean ends = game instanceof ChompRows && statement.matches("last=[0-9]{1,9}");
    repeat = ends ? null : Periodicity.parse(statement);
    column = game.start(row);
    check = repeat == null ? null : new RepeatCheck(repeat, column);
    end =
        repeat == null
            ? Long.parseLong(statement.substring("last=".length())) + 1
            : repeat.preperiod() + repeat.period();
  }

  int row() {
    return row;
  }

  /**
   * How many columns it takes to check. A period that holds from before the window through all of
   * it holds for ever.
   */
  long columns(StateCheck.Window window) {
    if (repeat != null && (row > window.row() || repeat.preperiod() > window.first())) {
      throw Failure.damaged("the window does not cover row " + row);
    }
    if (repeat != null && (window.second() - window.first()) % repeat.period() != 0) {
      throw Failure.damaged("the window is no whole number of periods of row " + row);
    }
    return repeat == null ? end + 1 : window.second() + repeat.period();
  }

  /** What its check holds. */
  long bytes() {
    return repeat == null ? 0 : Long.BYTES * repeat.period();
  }

  void add(int value) {
    found = column++ < end ? RowVerdict.digest(found, value) : found;
    latest = value;
    if (check != null) {
      check.add(value);
    }
    if (column == end && !HexFormat.of().toHexDigits(found).equals(digest)) {
      throw Failure.damaged("the values of row %d have another digest".formatted(row));
    }
  }

  void finish(int columns) {
    if (check == null ? column != end || latest != 0 : column != columns) {
      throw Failure.damaged(
          "row %d %s"
              .formatted(row, check == null ? "does not end there" : "ends, and so has no period"));
    }
    if (check != null) {
      check.requireLeastPeriod();
    }
  }

  Map<String, Object> facts(RowGame game) {
    Map<String, Object> facts = new LinkedHashMap<>(Map.of("h" + game.across(), row));
    facts.put("finite", repeat == null);
    if (repeat != null) {
      facts.putAll(repeat.facts());
    }
    return facts;
  }

  String statement(RowGame game) {
    String where = "in %s with h%d = %d, ".formatted(game.spec(), game.across(), row);
    if (repeat == null) {
      return where
          + "there are just %d P-positions, and the last is %d,%<d,%d"
              .formatted(end - row, end - 1, row);
    }
    String values =
        game instanceof ChompRows
            ? "there is one P-position (n + D(n), n, %d) for each n >= %<d, and %s"
                .formatted(row, repeat.equation("D"))
            : "the %sGrundy values G(n) at h%d = n satisfy %s"
                .formatted(game.misere() ? "misere " : "", game.along(), repeat.equation("G"));
    return where
        + values
        + " for all n >= %d, and this period and preperiod are the least"
            .formatted(repeat.preperiod());
  }
}
